"""What `nap check` tells a beginner. After `#!` on each wrong line stands a part of the cure."""

import re

import pytest

PIECES = """\
pieces:
  units:
    men: {from: 0, to: 24}
    state: {one_of: [steady, shaken]}
"""
FILES = {
    "spelling": PIECES
    + """\
tables:
  nerve: {dice: d6, rows: {1-3: shaken, 4-6: steady}}
procedures:
  fire:
    titel: Fire #! Did you mean title?
    names: {firer: unit, target: units} #! Did you mean units?
    steps:
      - {rol: hits, dice: 2d6} #! Did you mean roll?
      - {let: left, be: target.man - hits} #! Did you mean men?
      - {look_up: test, table: nerv} #! Did you mean nerve?
      - {set: target.state, to: shakn} #! Did you mean shaken?
      - {say: "{taget} is hit."} #! Did you mean target?
      - {call: fier} #! Did you mean fire?
    outcome: [hit] #! Did you mean hits?
""",
    "commas and braces": PIECES
    + """\
procedures:
  fire:
    names: {target: units}
    steps:
      - {let: lost, be: min(3, target.men)} #! Quote it: be: "min(3, target.men)"
      - {say: Ready, aim, fire} #! Quote it: say: "Ready, aim, fire"
      - say: {target} #! Quote it: "{target}"
      - {stop: true, when: {lost}} #! Leave out the braces
      - {say: "{target is hit"} #! has no partner
    outcome: {most: max(lost, 1)} #! Quote it: most: "max(lost, 1)"
""",
    "quotes": PIECES
    + """\
procedures:
  rally:
    names: {unit: units}
    steps:
      - {stop: true, when: unit.state == steady} #! put it in quotes: "steady"
      - {let: result, be: "rallied"} #! write '"rallied"'
      - {stop: true, when: unit.state == "stedy"} #! Did you mean steady?
      - {stop: true, when: {unit.state: broken}} #! unit.state is never 'broken'
      - {stop: true, when: unit.state} #! always true
""",
    "declarations": """\
pieces:
  units:
    men: 0-24 #! write {from: 0, to: 24}
    grade: [raw, veteran] #! write {one_of: [raw, veteran]}
    guns: {min: 0, to: 6} #! Did you mean from?
    ranks: {from: 4, to: 1} #! runs backwards
    flag: #! Say what flag holds
    name: "" #! Every piece has 'name' already
    2nd line: false #! Start with a letter
counters:
  turn: {from: 1, to: 9, default: 0} #! must be from 1 to 9
  seed: 0 #! Every procedure has a flag --seed
procedures:
  fire:
    names: [firer, target] #! names: {firer: units, target: units}
    facts: {turn: 0} #! 'turn' is taken, at ours.yaml:11:3
    steps: []
""",
    "dashes": PIECES
    + """\
procedures:
  one:
    steps:
      roll: hits #! start each one with a dash
      dice: d6
  two:
    steps:
      - roll: hits
        dice: d6
        say: Bang #! cannot both roll and say
      - let: lost #! This needs be
      - be: hits #! take away its dash
      - stop #! Write {stop: true}
""",
    "another language": PIECES
    + """\
procedures:
  melee:
    names: {unit: units}
    facts: {long-range: no}
    steps:
      - {say: Hit, if: unit.men > 2} #! Did you mean when?
      - {stop: true, when: unit.men = 0} #! two equals signs
      - {stop: true, when: unit.men => 2} #! Write >= and <=
      - {stop: true, when: unit.men > 2 AND unit.men < 9} #! in small letters
      - {let: a, be: round(unit.men / 3)} #! floor(x + 1/2)
      - {let: b, be: unit.men x 2} #! To multiply, write *
      - {let: c, be: if long_range then 1 else 2} #! 2 if river else 1
      - {stop: true, when: long-range} #! Write long_range
""",
    "dice": PIECES
    + """\
procedures:
  fire:
    names: {unit: units}
    steps:
      - {let: many, be: 2d6 + 1} #! Roll them in an earlier roll step
      - {roll: a, dice: (many)d6} #! a name has @ before it: @many
      - {roll: b, dice: "@manyd6"} #! (@many)d6
      - {roll: c, dice: (@unit)d6} #! such as unit.men
      - {roll: d, dice: d6, faces: [hit, miss]} #! A d6 has 6 sides, but faces lists 2
      - {roll: e} #! This needs dice
      - {let: f, be: "@many"} #! Only dice put @
""",
    "order and names": PIECES
    + """\
counters: {turn: 0}
procedures:
  fire:
    names: {unit: units, others: [units]}
    steps:
      - {set: unit.men, to: unit.men - hits} #! Put the step that gives it before this one
      - {roll: hits, dice: d6}
      - {set: hits, to: 3} #! write {let: hits, be: ...}
      - {let: turn, be: 3} #! Change it with set
      - {let: unit.men, be: 3} #! Change a field with set
      - {set: men, to: 3} #! Did you mean unit.men or others.men?
      - {set: others.men, to: 0} #! Set each in turn
      - {stop: true, when: others.men == 0} #! Write sum(others.men == 0) > 0
      - {set: unit.state, to: hits} #! state holds a word
      - {repeat: 1001, steps: []} #! at most 1,000 rounds
""",
    "tables and decks": """\
tables:
  gap:
    dice: d6
    rows: {1-2: miss, 4-6: hit} #! no row has 3
  wide: {dice: d6, columns: [near, far], rows: {1-6: [1, 0]}}
decks:
  events:
    - {name: Rain, count: two} #! must be a whole number
    - {mud: 1} #! This needs name
    - {name: Fog, mud: 1}
procedure: {stop: 1} #! Did you mean procedures?
procedures:
  go:
    steps:
      - {look_up: a, table: gap}
      - {look_up: b, table: wide} #! This needs a column
      - {look_up: c, table: wide, column: [3, 1]} #! columns are not odds
      - {draw: card, deck: event} #! Did you mean events?
      - {draw: other, deck: events}
      - {say: "{other.muddy}"} #! Did you mean mud?
""",
    "calls": PIECES
    + """\
procedures:
  attack:
    names: {unit: units}
    steps:
      - {call: defend, names: {unit: unit}}
      - {call: test} #! test needs unit
      - {call: test, names: {unit: unit}, facts: {lossses: 1}, as: t} #! Did you mean losses?
      - {say: "{t.pased}"} #! Did you mean passed?
  defend:
    names: {unit: units}
    steps:
      - {call: attack, names: {unit: unit}} #! in a ring: attack → defend → attack
  test:
    names: {unit: units}
    facts: {losses: 0}
    steps:
      - total: bonus
        umpire: yes #! must be plus or minus
        modifiers:
          - {label: Shaken, values: {shaken: -1}} #! values needs by
          - {label: State, by: unit.state, values: {shakan: -1}} #! Did you mean shaken?
          - {value: 1} #! This needs label
    outcome: {passed: bonus >= 0}
""",
    "a title in braces": "procedures:\n  go:\n    title: {firer} fires #! in quotes\n",
    "dice that start with @": "procedures:\n  go:\n    steps:\n      - dice: @n d6 #! in quotes\n",
    "a colon in a label": "procedures:\n  go:\n    title: Fire: close #! in quotes\n",
    "a list in braces": "procedures:\n  go:\n    steps:\n      - {let: a, be: b[0]} #! quote\n",
}


@pytest.mark.parametrize("name", FILES)
def test_each_mistake_is_told_once_with_its_line_and_its_cure(nap, name):
    (nap.folder / "ours.yaml").write_text(re.sub(" #!.*", "", FILES[name]), encoding="utf-8")
    lines = enumerate(FILES[name].splitlines(), 1)
    expected = [(number, line.partition("#! ")[2]) for number, line in lines if "#!" in line]
    told = re.findall(
        r"(?m)^(?:\S+ )?ours\.yaml:(\d+):\d+: (.*)", nap.fails("check --house-rules ours.yaml")
    )
    assert [int(number) for number, _ in told] == [number for number, _ in expected]
    for (_, message), (_, cure) in zip(told, expected, strict=True):
        assert cure in message


def test_a_fault_in_play_names_the_steps_line_and_changes_nothing(nap):
    nap("new --rules club")
    rules = nap.folder / "club.yaml"
    lines = rules.read_text(encoding="utf-8").splitlines()
    at = next(n for n, line in enumerate(lines) if "when: hits > 0" in line)
    lines.insert(at, "      - {let: share, be: 1 / hits}")
    rules.write_text("\n".join(lines), encoding="utf-8")
    told = nap.fails("club fire blue red --dice 1,1,1,1")
    assert f"club.yaml:{at + 1}:9: This divides by zero." in told
    assert f"club.yaml:{at + 1}:9" in nap.fails("odds club fire blue red")

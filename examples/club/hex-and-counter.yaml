# A board game on hexes: stacks, odds, column shifts, step losses, a barrage and a deck of weather.
# The game is made up for the example. The counters stay on your map, and nap keeps their steps.
pieces:
  units:
    side: {one_of: [french, russian]}
    arm: {one_of: [infantry, cavalry, artillery]}
    full: {from: 1, to: 12, default: 4} # the strength on the counter's front
    steps: {from: 0, to: 2, default: 2} # with one step left it has half of that
    disrupted: false

counters:
  turn: {from: 1, to: 8}
  snow: false
  french_losses: 0
  russian_losses: 0

decks:
  weather:
    - {name: Clear, count: 4}
    - {name: Flurries, count: 2, snow: true}
    - {name: Blizzard, snow: true, reshuffle: true}

tables:
  combat:
    title: Combat results
    dice: d6
    columns: ["1:2", "1:1", "3:2", "2:1", "3:1", "4:1"]
    rows:
      1: [A1, A1, A1, AR, EX, DR]
      2: [A1, AR, AR, EX, DR, DR]
      3: [A1, AR, EX, DR, DR, D1]
      4: [AR, EX, DR, DR, D1, D1]
      5: [AR, DR, DR, D1, D1, DE]
      6: [EX, DR, D1, D1, DE, DE]

procedures:
  attack:
    title: "An attack by {attackers} on {defenders}"
    text: >-
      Add up each side, and round the odds in the defender's favour. A reduced unit counts half.
      A1 or D1: the first unit named on that side loses a step, and the side retreats a hex. AR or
      DR: it only retreats. EX: each side loses a step. DE: the defenders are eliminated.
    names: {attackers: [units], defenders: [units]}
    facts:
      terrain: {one_of: [clear, woods, village]}
      flanked: false
    steps:
      - {let: attack, be: 0}
      - each: unit
        in: attackers
        steps:
          - {refuse: "{unit} is disrupted, and cannot attack.", when: unit.disrupted}
          - {refuse: "{unit} cannot attack its own side.", when: unit.side in defenders.side}
          - {let: attack, be: attack + unit.full * unit.steps / 2}
      - {let: defence, be: 0}
      - each: unit
        in: defenders
        steps:
          - {let: defence, be: defence + unit.full * unit.steps / 2}
      - total: shifts
        label: Columns to shift
        modifiers:
          - {label: "Into {terrain}", by: terrain, values: {woods: -1, village: -2}}
          - {label: From two sides, value: 1, when: flanked}
          - label: Infantry and cavalry together
            value: 1
            when: '"infantry" in attackers.arm and "cavalry" in attackers.arm'
          - {label: A defender is disrupted, value: 1, when: {defenders.disrupted: true}}
          - {label: Snow, value: -1, when: snow}
      - look_up: result
        table: combat
        column: [attack, defence]
        shift: shifts
      - {call: lose, names: {unit: "attackers[0]"}, when: {result: [A1, EX]}}
      - {call: lose, names: {unit: "defenders[0]"}, when: {result: [D1, EX]}}
      - each: unit
        in: defenders
        when: result == "DE"
        steps:
          - {call: lose, names: {unit: unit}, facts: {lost: 2}}
      - {say: The attackers retreat a hex., when: {result: [A1, AR]}}
      - say: The defenders retreat a hex.
        when: result in ["D1", "DR"] and sum(defenders.steps) > 0
    outcome: [result]

  barrage:
    title: "{guns} bombards {target}"
    text: A die for each step of the guns. Any 5 or 6 disrupts the target, but in snow only a 6.
    names: {guns: units, target: units}
    steps:
      - {refuse: "{guns} is not artillery.", when: guns.arm != "artillery"}
      - {let: needed, be: 6 if snow else 5}
      - {roll: hits, dice: (@guns.steps)d6cs>=@needed}
      - {set: target.disrupted, to: true, when: hits > 0}
    outcome: {disrupted: target.disrupted}

  lose:
    title: "Losses to {unit}"
    text: A counter is turned over for its first step, and taken off for its second.
    names: {unit: units}
    facts: {lost: {from: 1, to: 2}}
    steps:
      - {let: lost, be: "min(lost, unit.steps)"}
      - {set: unit.steps, to: unit.steps - lost}
      - {set: french_losses, to: french_losses + lost, when: unit.side == "french"}
      - {set: russian_losses, to: russian_losses + lost, when: unit.side == "russian"}
      - {remove: unit, when: unit.steps == 0}
    outcome: {steps: unit.steps}

  rally:
    title: "{units} try to rally"
    text: A disrupted unit recovers on 3 or more.
    names: {units: [units]}
    steps:
      - each: unit
        in: units
        steps:
          - {roll: die, dice: d6, label: 3 or more rallies, when: unit.disrupted}
          - {set: unit.disrupted, to: die < 3, when: unit.disrupted}
    outcome: {disrupted: sum(units.disrupted)}

  next-turn:
    title: The next turn
    text: Draw the weather. A blizzard brings all the cards back.
    steps:
      - {refuse: "The game is over. Whoever has lost fewer steps wins.", when: turn == 8}
      - {set: turn, to: turn + 1}
      - {draw: sky, deck: weather}
      - {set: snow, to: sky.snow}
      - {shuffle: weather, when: sky.reshuffle}
    outcome: {weather: sky}

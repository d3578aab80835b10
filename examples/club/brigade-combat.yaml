# Fire, morale and melee for the brigade rules, whose source has none. Every number here is made
# up, so each procedure is marked as a stand-in. Type your club's own over them.
#
# These units are the brigade's own. They gain the two fields below, and the formulas also use
# the ones that they have already: troops, formation, morale, recruits and unformed.
pieces:
  units:
    figures: {from: 0, to: 48, default: 16}
    quality: {one_of: [trained, raw, veteran]}

tables:
  morale:
    dice: 2d6
    rows: {3 or less: routing, 4-5: retreating, 6 or more: steady}
  melee:
    title: The melee
    dice: 2d6
    rows: {4 or less: thrown back, 5-6: repulsed, 7: locked, 8-9: pushed back, 10 or more: broken}

procedures:
  fire:
    title: "{firer} fires on {target}"
    text: >-
      A line or a battery throws a die for every four figures, and any other formation half as
      many. Each 5 or 6 is a casualty, before modifiers, and a 6 always is. A unit that loses two
      figures or more tests its morale.
    stand_in: true
    names: {firer: units, target: units}
    facts:
      range: {one_of: [effective, close, long]}
      cover: false
    steps:
      - refuse: "{firer} has no firearms that count."
        when: {firer.troops: [cavalry, cossacks, general]}
      - {refuse: "{firer} is limbered.", when: {firer.formation: limbered}}
      - {refuse: "{firer} is {firer.morale}, and cannot fire.", when: firer.morale != "steady"}
      - total: score
        label: The score to hit
        umpire: minus
        modifiers:
          - {label: Musketry or cannon, value: 5}
          - {label: "At {range} range", by: range, values: {close: -1, long: 1}}
          - {label: The target is in cover, value: 1, when: cover}
          - label: "Target in {target.formation}"
            by: target.formation
            values: {column: -1, square: -1, open-order: 1}
          - {label: Unformed, value: 1, when: firer.unformed}
      - {let: needed, be: "min(score, 6)"}
      - let: dice
        be: firer.figures / (4 if firer.formation == "line" or firer.troops == "artillery" else 8)
      - {roll: hits, dice: (@dice)d6cs>=@needed}
      - {call: casualties, names: {unit: target}, facts: {losses: hits}, when: hits > 0}
    outcome: {hits: hits, morale: target.morale}

  melee:
    title: "{attacker} closes with {defender}"
    text: >-
      Two dice decide, with the attacker's advantages added. The loser takes two casualties, or
      four if it is thrown back or broken, and tests its morale. If they are locked, each takes one.
      Both end unformed.
    stand_in: true
    names: {attacker: units, defender: units}
    facts: {flank: false, uphill: false}
    steps:
      - refuse: "{attacker} is {attacker.morale}, and cannot attack."
        when: attacker.morale != "steady"
      - {let: horse, be: 'attacker.troops in ["cavalry", "cossacks"]'}
      - total: advantage
        modifiers:
          - label: "{attacker.figures} figures against {defender.figures}"
            value: (attacker.figures >= 2 * defender.figures) - (defender.figures >= 2 * attacker.figures)
          - {label: "A {attacker.quality} attacker", by: attacker.quality, values: {raw: -1, veteran: 1}}
          - {label: "A {defender.quality} defender", by: defender.quality, values: {raw: 1, veteran: -1}}
          - {label: Charging in column, value: 1, when: not horse and attacker.formation == "column"}
          - label: "Horse against {defender.formation}"
            when: horse
            by: defender.formation
            values: {square: -4, line: 1, open-order: 3, limbered: 3}
          - {label: On the flank, value: 2, when: flank and defender.formation != "square"}
          - {label: Uphill, value: -1, when: uphill}
          - {label: The attacker is unformed, value: -2, when: attacker.unformed}
          - {label: The defender is unformed, value: 2, when: defender.unformed}
      - {look_up: result, table: melee, modifier: advantage}
      - {set: attacker.unformed, to: true}
      - {set: defender.unformed, to: true}
      - when: result == "locked"
        steps:
          - {call: casualties, names: {unit: attacker}, facts: {losses: 1}}
          - {call: casualties, names: {unit: defender}, facts: {losses: 1}}
          - {stop: true}
      - let: loser
        be: defender if result in ["pushed back", "broken"] else attacker
      - call: casualties
        names: {unit: loser}
        facts:
          losses: 4 if result in ["thrown back", "broken"] else 2
    outcome: {result: result, attacker: attacker.morale, defender: defender.morale}

  casualties:
    title: "{unit} takes casualties"
    text: A unit with no figures left is taken off. One that loses two or more tests its morale.
    stand_in: true
    names: {unit: units}
    facts: {losses: {from: 0, to: 48, default: 1}}
    steps:
      - {set: unit.figures, to: unit.figures - losses}
      - {remove: unit, when: unit.figures == 0}
      - call: morale
        names: {unit: unit}
        facts: {losses: losses}
        when: losses >= 2 and unit.figures > 0
    outcome: {figures: unit.figures}

  morale:
    title: "{unit} tests its morale"
    text: >-
      Two dice: 6 or more stands, 4 or 5 retreats, and less routs. A test never makes a unit
      steadier, unless it is a rally.
    stand_in: true
    names: {unit: units}
    facts: {losses: {from: 0, to: 48}, general: false, rally: false}
    steps:
      - total: nerve
        modifiers:
          - {label: "{unit.quality} troops", by: unit.quality, values: {raw: -1, veteran: 1}}
          - {label: Recruits, value: -1, when: unit.recruits}
          - {label: "{losses} casualties just now", value: -(losses // 2)}
          - {label: Fewer than eight figures, value: -1, when: unit.figures < 8}
          - {label: "Already {unit.morale}", by: unit.morale, values: {retreating: -1, routing: -2}}
          - {label: A general is with it, value: 2, when: general}
      - {look_up: result, table: morale, modifier: nerve}
      - set: unit.morale
        to: result
        when: rally or result == "routing" or unit.morale == "steady"
    outcome: {morale: unit.morale}

  reform:
    title: "{unit} re-forms"
    text: A steady unit that spends its move on it is no longer unformed.
    stand_in: true
    names: {unit: units}
    steps:
      - {refuse: "{unit} must rally first.", when: unit.morale != "steady"}
      - {set: unit.unformed, to: false}
    outcome: {formed: not unit.unformed}

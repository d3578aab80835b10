# For club.py.
pieces:
  armies:
    blocks: {from: 0, to: 50, default: 10}

procedures:
  avoid-battle: # all that campaign.avoid-battle does with no game
    title: The defender tries to avoid battle with the attacker
    facts:
      terrain: {one_of: [plains, forest, hills, mountains]}
      command: {from: 0, to: 12}
      enemy_command: {from: 0, to: 12}
      all_cavalry: false
      friendly_region: false
      units: {from: 0, to: 999, default: 1}
      enemy_units: {from: 0, to: 999, default: 1}
      cornered: false
    steps:
      - {let: escapes, be: units == 0 and not cornered}
      - when: units > 0 and not cornered
        steps:
          - total: needed
            modifiers:
              - {label: "{terrain}", by: terrain, values: {plains: 1, forest: 2, hills: 2, mountains: 3}}
              - {label: "Own general, command {command} ÷ 3", value: command / 3}
              - {label: "Enemy general, command {enemy_command} ÷ 3", value: -enemy_command / 3}
              - {label: All cavalry, value: 3, when: all_cavalry}
              - {label: Region controlled by its side, value: 1, when: friendly_region}
          - {roll: die, dice: d8}
          - {let: escapes, be: die <= needed or die == 1}
    outcome:
      result: '"escaped" if escapes else "overrun" if units and enemy_units >= 6 * units else "battle"'

  assault: # the dice of Risk: three against two, in pairs, with ties to the defender
    names: {attacker: armies, defender: armies}
    steps:
      - repeat: 100
        until: attacker.blocks == 0 or defender.blocks == 0
        steps:
          - {let: attacking, be: "min(attacker.blocks, 3)"}
          - {let: defending, be: "min(defender.blocks, 2)"}
          - {roll: red, dice: (@attacking)d6}
          - {roll: white, dice: (@defending)d6}
          - {let: wins, be: sum(red.dice > white.dice)}
          - {set: defender.blocks, to: defender.blocks - wins}
          - set: attacker.blocks
            to: attacker.blocks - min(attacking, defending) + wins
    outcome: {taken: defender.blocks == 0, left: attacker.blocks}

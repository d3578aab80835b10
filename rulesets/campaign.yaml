title: Armies on a map of Europe
rules:
  pieces:
    title: Units and generals
    text: >
      A unit has a type and a combat value (CV) from 0 to 6. A general has a command rating from
      1 to 12, and the best in a force commands it. Generals are never counted as units.
    rulings:
      - A unit whose CV the game leaves out has that of its type.
    numbers:
      cv: {militia: 0, partisans: 0, infantry: 2, elite-infantry: 3, guard: 4, militia-cavalry: 0,
           irregular-cavalry: 1, light-cavalry: 2, medium-cavalry: 2, heavy-cavalry: 3,
           light-artillery: 2, horse-artillery: 2, heavy-artillery: 3}

  turn:
    title: The turn
    text: >
      A production round closes each turn that holds March, June, September or December.
    numbers:
      months_per_turn: 1
      production_months: [3, 6, 9, 12]

  avoid-battle:
    title: Slip away before a battle
    example: nap avoid-battle --terrain hills --command 6 --enemy-command 9
    text: >
      A force that is attacked may try to get away. Add 1 for plains, 2 for forest or hills or 3
      for mountains; a third of its commander's rating, less a third of the enemy's; 3 if it is
      all cavalry; and 1 if its side controls the region. A d8 at or under that total gets it
      away, and so does any natural 1. Generals without troops need no roll.

      It goes to a neighbouring region, but not to one with enemies in it, the one the attacker
      left, or one of a neutral major nation. If it is caught there is a battle, unless the enemy
      has six times its units or more: then it is overrun and lost.
    rulings:
      - Thirds are kept exact.
      - No general counts as command 0.
      - With nowhere to go the force is caught, and no die is rolled.
      - Generals without troops cannot be overrun. If they are cornered there is a battle.
      - Only the two named forces count towards an overrun.
      - A major nation is neutral to a force if it is not on its side, not at war with it, and
        shares none of its wars.
    doctrine: Go as far from the attack as possible, and then as near to a friendly capital.
    numbers:
      die: 8
      terrain: {plains: 1, forest: 2, hills: 2, mountains: 3}
      command_divisor: 3
      all_cavalry: 3
      friendly_region: 1
      always_escapes: 1
      overrun_ratio: 6

  initiative:
    title: Roll for the initiative before a battle
    example: nap initiative --attacker-general 4 --attacker-cavalry 2 --defender-general 2
    text: >
      Both sides roll 2d6; the attacker counts its main body only. Add 2 for having a general, or
      4 for Napoleon, 3 for Wellington, Charles or (from August 1813) Blücher, or the general's
      own `initiative`. Add 1 for each cavalry unit that is not heavy, 1 for being French between
      1800 and 1812, 1 in a friendly region that is not in revolt, and 1 for a supply line, which
      minor nations always have.

      The higher total picks attack or defence, and a tie leaves the attack to the moving side.
      Up to a margin of 4 both deploy in secret. From 5 the loser deploys first and in view; from
      7 a quarter of its units also start routed, and from 9 half, rounded up.
    rulings:
      - A supply line runs through friendly regions without enemies to a capital of the nation.
        The force's own region does not count, and `in_supply` on the force settles the matter.
      - Of several generals, the one with the best bonus counts.
    doctrine: The winner keeps the role that it came with.
    numbers:
      dice: 2
      general: 2
      historical:
        napoleon: {nation: france, bonus: 4}
        wellington: {nation: britain, bonus: 3}
        charles: {nation: austria, bonus: 3}
        blucher: {nation: prussia, bonus: 3, since: 1813-08}
      each_cavalry: 1
      french: 1
      french_from: 1800
      french_until: 1812
      friendly_region: 1
      in_supply: 1
      effects:
        secret-setup: {margin: 0}
        open-setup: {margin: 5}
        tactical-surprise: {margin: 7, routed: 1/4}
        strategic-surprise: {margin: 9, routed: 1/2}

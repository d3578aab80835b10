title: "1796: areas, leaders and cohesion hits"
rules:
  pieces:
    title: Units and leaders
    text: >
      France fights Austria over areas joined by roads. A unit belongs to a formation, has
      strength points (SP) of infantry, cavalry or artillery, and gathers cohesion hits until they
      eliminate it. One hit eliminates a garrison, which cannot retreat.

      A leader's strategic rating serves for moving troops, his radius for commanding them, and
      his tactical rating when they fight or rally. Rank 1 leads the army and commands all its
      units; any other commands his own formation. Of leaders in one area the senior's ratings
      count, and the owner picks between equals.
    rulings:
      - Hits take nothing from a unit's SP until they eliminate it.
      - Where a rule needs a unit's own leader, only those who may command it are ranked.
      - In a game with its own `sides`, the first takes France's part in every rule and number, and the second Austria's.
      - A piece with `arrives` comes on at its `at` as that turn begins, whoever is there.
    doctrine: Of equal leaders, use the better rated.
    numbers:
      eliminated_at: 4
      garrison_eliminated_at: 1
    stand_ins:
      eliminated_at: the hits that eliminate a unit

  siege:
    title: The siege of Mantua
    text: >
      While the French besiege Mantua, their command paths run into it and through it.
    rulings:
      - It is besieged while French units share it with Austrian ones. `besieged` on the area
        settles the matter either way.
      - The French may also move through it. No combat is due there until Austrian units move in or
        march to the guns.
    numbers:
      fortress: mantua
      besieger: france

  terrain:
    title: Terrain's modifiers to the tables
    text: >
      An area's `terrain` changes the attacker's bombardment, each side's roll in a round, and the
      pursuit. A house rule can change these, or add a terrain of any name.
    numbers:
      modifiers:
        town: {bombard: -1, attack: -1, defend: 0, pursuit: 0}
        marsh: {bombard: 0, attack: -1, defend: 0, pursuit: -1}
        mountains: {bombard: -1, attack: -1, defend: 0, pursuit: -2}
        fortress: {bombard: -2, attack: -3, defend: 1, pursuit: 0}
        clear: {bombard: 0, attack: 0, defend: 0, pursuit: 0}
    stand_ins:
      modifiers.town: the effects of a town
      modifiers.marsh: the effects of marsh
      modifiers.mountains: the effects of mountains
      modifiers.fortress: the effects of a fortress
      modifiers.clear: the effects of clear ground

  overrun:
    title: Leaders without troops
    text: >
      Leaders bar no road. When enemy units find them with no units of their own they are overrun,
      and flee to the nearest friendly unit. With `leaders_escape` off they are captured.
    rulings:
      - Leaders are also overrun when the last of their units falls in a combat.
      - They pass over a garrison that the enemy has shut in, unless no other friend is in reach.
      - With no friendly unit in reach they are taken off the map, until players place them again.
    corrected: An overrun leader no longer flees into a besieged fortress while he has friends outside.
    corrected_in: 0.5.0
    numbers:
      leaders_escape: true
    stand_ins:
      leaders_escape: what becomes of overrun leaders

  order-of-play:
    title: Who decides what in a led game
    text: >
      Command is checked. The side with the initiative moves, and then attacks in the order that it
      likes; the other side does the same. Before each combat the defender may march to the guns.
      After it each senior leader of the loser rolls 2d6, and is killed or wounded on a 12; the
      loser retreats; and the winner pursues or halts. The side without the initiative rallies
      first. The other rallies and ends the turn, keeping the initiative or giving it up.
    rulings:
      - The source gives no order of play and no roll for casualties, so both are nap's. With
        `leaders_at_risk` off, a leader falls only when the umpire forces it.
      - The side with more guns always fires, and places those hits. Each side places all other
        hits on its own units, and chooses its own leader and retreat.
      - A loss is a strength point of an eliminated unit.
      - Units that march through an area have been the last to have troops there, unless enemy
        units are in it. So nobody takes Mantua while both sides are there.
    numbers:
      leaders_at_risk: true
      risk: {dice: 2, falls_on: 12}
    stand_ins:
      risk: the roll for a beaten leader

  command:
    title: Find the units that are out of command
    example: nap italy command --units distance=2,radius=2 --units distance=3,radius=2
    text: >
      At the start of a turn each side checks its units, Austria first. A unit is in command when
      it is with its formation's leader or its army's, or within his radius by road. The path may
      enter no area that holds enemy units, but for Mantua while the French besiege it. Any other
      unit is out of command until the turn ends, and moves less.
    rulings:
      - The path starts at the leader, so enemies in his area do not cut it. Enemies in the unit's do.
      - A destroyed bridge does not cut it.
      - Of equal leaders in one area, the one with the longer radius is used.
    numbers:
      first: austria

  move:
    title: Move leaders and units together
    example: nap italy move --pieces kind=infantry --distance 3 --forced-march --strategic 3
    text: >
      Each piece moves once in a turn, and stops on meeting enemy units. A leader has 4 movement
      points, and a forced march gives him none. Infantry and artillery have 2 and cavalry 4; a
      road costs 1, and a destroyed bridge 1 more. Out of command a unit has half its points and
      cannot force its march.

      A forced march gives a unit 1 point more. The force rolls a d6, and above the strategic
      rating of the senior leader with it, each unit that needed the point takes a hit.
    rulings:
      - Only the leaders' points are in the source. The rest is there so that turns can be played.
      - A unit of several arms moves as the slowest, and halves are rounded up. Garrisons stay put.
      - A unit that one more hit would eliminate cannot force its march.
      - Leaders without units cannot enter an area that only the enemy's units hold.
    doctrine: Take the cheapest open road.
    numbers:
      leader: 4
      allowance: {infantry: 2, cavalry: 4, artillery: 2}
      road: 1
      destroyed_bridge: 1
      out_of_command_rate: 1/2
      forced_march: 1
      forced_march_die: 6
    stand_ins:
      allowance: the units' movement points
      road: the cost of a road
      destroyed_bridge: the cost of a destroyed bridge
      out_of_command_rate: moving out of command
      forced_march: the gain of a forced march
      forced_march_die: the roll for a forced march

  march-to-guns:
    title: March to the sound of the guns
    example: nap italy march-to-guns --distance 2 --strategic 3
    text: >
      A leader or unit of the side that is not moving may try, once in the combat phase, to join a
      combat up to two areas away. It needs a path without enemy units and none in its own area,
      and a unit must have fewer than 3 hits. Bridges never stop it, standing or not.

      It arrives if a d6, plus its leader's strategic rating, less the distance, makes 4 or more.
    rulings:
      - A unit's leader is the senior one with it who may command it, or else its formation's
        leader wherever he is. With neither it adds nothing.
      - Tries are made before the combat's first die. A garrison makes none.
    numbers:
      farthest: 2
      barred_by_hits: 3
      roll: {die: 6, arrives_on: 4, each_area: -1}
    stand_ins:
      roll: the roll to reach the guns

  bombard:
    title: Fire the bombardment before a combat
    dice_with: italy.combat
    example: nap italy bombard --attacker-units infantry=4,artillery=3 --defender-units infantry=5
    text: >
      Only the side that is stronger in artillery fires. Its lead in SP picks the column, and it
      shares the hits among the enemy's units as it pleases. A combat does this itself, unless it
      has been done.
    rulings:
      - It may pick on a garrison (option `spares_garrisons`).
    doctrine: Hit the unit nearest to elimination, and of those the strongest.
    numbers:
      spares_garrisons: false
      table:
        dice: d6
        columns: [1, 2, 3, 4-5, 6+]
        rows:
          - [1, 0, 0, 0, 0, 1]
          - [2, 0, 0, 0, 1, 1]
          - [3, 0, 0, 1, 1, 1]
          - [4, 0, 1, 1, 1, 2]
          - [5, 1, 1, 1, 2, 2]
          - [6, 1, 1, 2, 2, 3]
    stand_ins:
      table: the bombardment table

  doctrine:
    title: How the machine plays
    text: >
      Doctrine weighs each move by the objectives that it takes, shields or leaves open, and by the
      hits that the table and the leaders give each side in the fights that it brings or invites.
      Leaders stay with their own troops, unless a combat needs them. It keeps worn units out of
      forced marches and of attacks that would finish them, storms a fortress only where that pays,
      and always rallies and pursues. Of moves that gain nearly alike, the seat's own random numbers
      choose.

      `aggression` is how much it values a fight and the way to the next objective, and `caution`
      how much it fears the enemy's answer. Each is a percentage of the usual.
    numbers:
      aggression: 100
      caution: 100
    stand_ins:
      aggression: doctrine's temper
      caution: doctrine's temper

  combat:
    title: Fight a bombardment and up to two rounds
    dice_with: italy.combat
    example: nap italy combat --attacker-units infantry=8,artillery=2 --attacker-tactical 2 --defender-units infantry=7
    text: >
      After the bombardment there are two rounds at most. In each, attacker and then defender roll
      on the column of their total SP and add their leader's tactical rating, whichever formation
      he leads. Both then take their hits at once, on the units that the owner picks; a garrison
      takes none while another friendly unit stands. The combat stops when a side has no units.

      After the first round the defender may retreat, and then the attacker. After the second the
      side that inflicted more hits wins, or with a tie the side that has the initiative. The
      loser must retreat.
    rulings:
      - The bombardment's hits count towards victory (option `bombardment_counts`).
      - The side with more guns may hold its fire, with --no-bombardment.
      - A side that retreats after the first round has lost, and can be pursued.
      - A garrison takes no part in an attack, and garrisons alone cannot choose to retreat.
      - The umpire's modifier goes to the attacker's roll in each round.
    doctrine: >
      Put each hit on the unit furthest from elimination, and of those the weakest. Retreat early
      only when behind on hits and facing twice one's own SP.
    numbers:
      rounds: 2
      bombardment_counts: true
      table:
        dice: d6
        columns: [1-2, 3-5, 6-9, 10-14, 15-20, 21+]
        rows:
          - [1, 0, 0, 0, 0, 1, 1]
          - [2, 0, 0, 0, 1, 1, 2]
          - [3, 0, 0, 1, 1, 2, 2]
          - [4, 0, 1, 1, 2, 2, 3]
          - [5, 0, 1, 1, 2, 3, 3]
          - [6, 1, 1, 2, 2, 3, 4]
          - [7, 1, 2, 2, 3, 4, 4]
          - [8, 1, 2, 3, 3, 4, 5]
          - [9, 2, 2, 3, 4, 5, 6]
    stand_ins:
      table: the combat table

  retreat:
    title: Retreat the loser of a combat
    example: nap italy retreat --units infantry=4,hits=1 --units cavalry=2 --enemy-areas 1
    text: >
      The loser's units and leaders leave together for a neighbouring area, and its garrisons are
      eliminated. An attacker returns to an area that it came from. A defender cannot use any of
      those; it must go to an area without enemy units if there is one, and next to one that is
      closer to its supply.

      If no neighbour is free, the force keeps going until one is. Each enemy-held area on
      the way costs an unmodified roll on column 6 of the pursuit table. Enemy leaders alone do
      not hold an area, and are overrun.
    rulings:
      - The force passes through as few enemy-held areas as it can, and never through one that
        the attacker came from, if it is the defender.
      - Hits on the way fall on cavalry first, as in a pursuit.
      - If no road leads to a free area, the units are eliminated and their leaders overrun.
      - A destroyed bridge does not stop a retreat.
    doctrine: Take the shortest legal way, and of those the one that ends nearest to supply.
    numbers:
      pursuit_column: 6

  pursuit:
    title: Pursue with the stronger cavalry
    example: nap italy pursuit --cavalry 5 --units infantry=4,hits=2 --units cavalry=1
    text: >
      Once the loser has retreated, the winner may pursue if it is the stronger in cavalry. Its
      lead in SP picks the column. The loser shares out the hits, but must put them on cavalry
      while it has any.
    rulings:
      - Any unit with a cavalry SP counts as cavalry.
      - A pursuit that has not been rolled when the moving side passes is given up.
    doctrine: Put each hit on the unit furthest from elimination, and of those the weakest.
    numbers:
      table:
        dice: d6
        columns: [1, 2, 3, 4, 5, 6+]
        rows:
          - [1, 0, 0, 0, 0, 0, 1]
          - [2, 0, 0, 0, 0, 1, 1]
          - [3, 0, 0, 0, 1, 1, 1]
          - [4, 0, 0, 1, 1, 1, 2]
          - [5, 0, 1, 1, 1, 2, 2]
          - [6, 1, 1, 2, 2, 2, 3]
    stand_ins:
      table: the pursuit table

  rally:
    title: Rally a unit
    example: nap italy rally --tactical 3 --hits 2
    text: >
      Once in a turn, a unit that is with its formation's leader or its army's may roll a d6. Unless
      that beats his tactical rating, it has one hit fewer.
    numbers:
      roll: {die: 6, sheds: 1}
    stand_ins:
      roll: the rally

  leader-casualty:
    title: Remove or replace a killed or wounded leader
    example: nap italy leader-casualty --rank 2
    text: >
      A leader who is killed or wounded leaves the game. With the option `generic_leaders`, a
      generic leader takes a formation leader's place.
    rulings:
      - The source has no roll for casualties, so the players say when one happens. A led game
        rolls for them, as italy.order-of-play says.
    numbers:
      generic_leaders: false
      generic: {rank: 4, strategic: 1, radius: 1, tactical: 0}
    stand_ins:
      generic: a generic leader's ratings

  pass:
    title: End the moving side's movement and combats
    example: nap new italy-1796 && nap italy command && nap italy pass
    module: sequence
    text: >
      A turn opens with the check of command. The side with the initiative moves and then fights,
      and the other side does the same. Last, both rally.
    rulings:
      - The source gives no order of play, so this one is nap's. A game without `phase` is free of it.
      - A side's first combat, or the first march to the guns, ends its movement.
      - The moving side must attack wherever both have units, unless it has only a garrison there or
        the siege of Mantua goes on.

  end-turn:
    title: End the turn
    example: nap new italy-1796 && nap italy command && nap italy pass && nap italy pass && nap italy end-turn
    module: sequence
    text: >
      Every unit may move and rally again, and its command is to be checked afresh.
    rulings:
      - The source does not say how the initiative changes hands, so the players name its holder.
    doctrine: The initiative stays where it is.

title: Miniatures measured in base widths
rules:
  units:
    title: Units and officers
    text: >
      A unit is written as a few words. Its esprit is valiant, reliable or shaky; its discipline
      experienced, amateur or irregular; its size small (4 bases) or large (6); its arm infantry,
      cavalry or artillery. It may be guard, and cavalry may be shock, pursuit or lancers.

      Artillery has no esprit, is experienced, and is either whole or gone. Irregulars keep to
      open order and stay irregular. The commander is unrated. A subcommander has a vigour from
      −1 to +1 and, under `advanced_rules`, poor, average or good tactics.
    rulings:
      - Words left out mean small, reliable, experienced and infantry. A cavalry trait means cavalry.
      - Pursuit is recorded, but the rules give it no effect.
      - Only infantry forms square, and artillery is in line or limbered.
    numbers:
      bases: {small: 4, large: 6, artillery: 2}
      advanced_rules: false
    stand_ins:
      bases.artillery: the bases of a battery

  field-irregular:
    title: Field regular infantry as irregular
    example: nap new saalfeld-1806 && nap battalion field-irregular legere-17
    module: units
    text: >
      Under `advanced_rules`, regular infantry that your army list allows to may take the field
      as irregular. It then fights in open order, and cannot change back.
    rulings:
      - The choice is made before play begins, or before a reinforcement arrives.

  measure:
    title: Turn a distance into base widths
    example: nap battalion measure --distance 23cm
    text: >
      Everything is measured in base widths (BW), and a part of one counts as a whole. A unit
      within 4 BW of an enemy is near it. Units whose bases touch are in contact.

      A number with no unit is in centimetres. `base_width` also converts `5bw` for the brigade
      and multitable rules.
    numbers:
      base_width: 4
      near: 4

  positions:
    title: Positions in the game file
    text: >
      A unit with `at`, the middle of its front edge, and `facing`, in degrees clockwise from
      north, is a block of bases. Each is 1 BW wide. Its formation sets how many stand in the
      front rank, unless it has a `frontage`. A short rear rank stands on the left.
      An officer with `at` stands on a round base.
    rulings:
      - Lengths are rounded to a thousandth of a BW, so that turning the table changes nothing.
    numbers:
      sizes:
        base_depth: 1bw
        officer_base: 1bw
        frontage: {line: 12, column: 2, square: 2, open-order: 12, limbered: 1}
      clearance: 1
    stand_ins:
      sizes: base sizes and frontages

  arc:
    title: Front, flank or rear
    example: nap battalion arc --behind 2
    text: >
      Extend a unit's front edge and both its sides. Ahead of the front line is its front, and
      between the side lines there is directly ahead. Behind that line is its flank, or between
      the side lines its rear.

      An enemy flanks it with at least half its bases wholly behind the front line and nothing
      directly ahead. Any other enemy is frontal. The rear counts as the flank. A square or a
      limbered battery is all front.
    rulings:
      - The part that prevents flanking is one directly ahead, not just anywhere to the front.
      - A base that only touches the front line is behind it, and one that only touches a side
        line is outside it.
    numbers:
      share_behind: 1/2

  command:
    title: In or out of command
    example: nap battalion command --subcommander 26cm --commander 15in
    text: >
      A subcommander commands his own units out to 6 BW, and the commander any out to 10, between
      the nearest parts of their bases. Terrain is no bar, but the tape may not cross an enemy
      unit: it goes round, keeping 1 BW away.

      Out of command a unit has −1 on discipline tests and 2 fewer combat dice, tests to change
      formation, and may not recover, charge or countercharge.
    rulings:
      - The tape keeps its distance only from enemies that it would otherwise cross. A straight line
        that misses them all may run to any part of the unit.
      - Where the officer, or all of the unit, is nearer than 1 BW to such an enemy, the tape keeps
        as far away as that end is.
      - A unit with no position is taken to be in command unless you say otherwise.
    numbers:
      range: {subcommander: 6, commander: 10}
      discipline_test: -1
      combat_dice: -2

  discipline:
    title: Take a discipline test
    dice_with: battalion.act
    example: nap battalion discipline --discipline amateur --vigour 1
    text: >
      A unit tests to react other than by shooting, to pass through friends and to recover, and
      sometimes to change formation or leave a town. It needs 3 on a d6 if experienced, and 4
      otherwise.

      In range of its own subcommander it adds his vigour, good or bad, unless it is recovering,
      independent or irregular. The commander adds nothing. Out of command it has −1.
    rulings:
      - A 1 does not always fail, nor a 6 always pass.
    numbers:
      passes_on: {experienced: 3, amateur: 4, irregular: 4}

  disrupt:
    title: Give a unit disruption
    example: nap battalion disrupt --disruption 2 --points 2
    text: >
      A unit breaks and leaves the table once it has as much disruption as bases. Artillery takes
      none, and can only be eliminated.

  recover:
    title: Try to remove disruption
    dice_with: battalion.act
    example: nap battalion recover --disruption 2
    text: >
      After its side's moves, a unit in command may take a discipline test without its
      subcommander's vigour. If it passes it loses some disruption.
    rulings:
      - Each unit tries once a turn.
    numbers:
      points: 1
    stand_ins:
      points: the disruption that a recovery removes

  combat:
    title: Total the dice for a combat, and fight it
    example: nap battalion combat --attacker-is "valiant guard lancers" --defender-is shaky
    text: >
      There are bonuses for the higher esprit, for guards, for shock cavalry against cavalry and
      for lancers against infantry. A unit out of command has 2 fewer dice.

      The rest is a stand-in. A unit rolls a die for each base and one for each bonus, with two
      for flanking. The attacker rolls first, and wins with more hits. The loser takes the
      difference as disruption, up to a limit, and falls back; beaten artillery is lost. To use
      your own results, see the dice with --dry-run and record the losses with disrupt.
    rulings:
      - Artillery has no esprit, so neither side has that bonus in a combat with it.
      - A unit attacks once in a phase. One that declared a charge fights even if its position was
        not brought up to date.
      - Tactics count for a brigade's units while they are in command.
    numbers:
      dice: {per_base: 1, least: 1}
      bonus: {esprit: 1, guard: 1, shock: 1, lancers: 1, flanking: 2}
      tactics: {poor: -1, good: 1}
      result: {hits_on: 4, most_disruption: 3, falls_back: 2}
    stand_ins:
      dice: the dice that a unit rolls
      bonus: the size of each bonus
      tactics: the effect of tactics
      result: hits and what they do

  act:
    title: Shoot, react, move or charge
    dice_with: battalion.act
    example: nap battalion act --action countercharge --unit "amateur cavalry"
    text: >
      Checks that the phase allows an action, rolls any discipline test, and records what
      follows: smoke, a charge, a formation or a position. You measure the move and work out the
      shooting yourselves.
    rulings:
      - Every reaction but shooting needs a test; `tested` lists them.
      - The rules do not say when a unit in command tests to change formation or to leave a town,
        so --test asks for a test.
      - A unit shoots once and reacts once in a phase. One that falls back escapes the charge.
      - A unit that charges, or fails a test as it moves, does nothing more in that phase but recover.
    numbers:
      allowed:
        reaction: [change-formation, change-facing, fall-back, countercharge, shoot]
        combat: [advance, fall-back]
        activation: [move, charge, change-formation, change-facing, pass-through, leave-town]
        status: []
      tested:
        reaction: [change-formation, change-facing, fall-back, countercharge]
        combat: []
        activation: [pass-through]
        status: []

  phase:
    title: Begin the next phase
    dice_with: battalion.phase
    example: nap battalion phase --phase activation
    text: >
      The sides take alternate turns of four phases.

      - Reaction: a unit under a charge may countercharge, fall back, turn or take another
      formation. Any unit may shoot; artillery that does gets smoke and cannot move this turn.

      - Combat: fight, then advance or fall back.

      - Activation: move and charge, finishing each unit and then each brigade before the next,
      with its subcommander last. Then recover.

      - Status: lift smoke, work engineers under `advanced_rules`, bring on reinforcements, and
      check the army's morale.
    rulings:
      - Each side's turn has a number of its own, and the first army listed has turn 1.
      - Only the side whose turn it is reacts, shoots and checks its morale.

  army-morale:
    title: Test an army's morale
    example: nap battalion army-morale --units 12 --broken 5
    text: >
      An army that fails its morale test in its status phase loses the game. As a stand-in, it
      tests once a third of its units have broken, and needs 4 on a d6, with −1 for each unit
      lost beyond that.
    numbers:
      test: {from_losses: 1/3, holds_on: 4, each_further_loss: -1}
    stand_ins:
      test: the army morale test

  bonus-turn:
    title: Roll for a bonus turn
    dice_with: battalion.phase
    example: nap battalion bonus-turn
    text: >
      When the last turn ends, and whenever a bonus turn does, both players roll to see whether
      there is another. As a stand-in, the game has 16 turns and goes on if their two d6 total 7
      or more.
    numbers:
      turns: 16
      plays_on: 7
    stand_ins:
      turns: the number of turns
      plays_on: the roll for a bonus turn

title: The campaign's fleets
rules:
  ratings:
    title: The ratings of squadrons
    text: >
      British squadrons are rated 4; French, Dutch and Danish ones 3; Spanish and Ottoman ones 2.
      The rating helps a squadron both to hit and to survive a hit.
    rulings:
      - A prize that has been put into service has the rating of its new nation.
      - Admirals are carried with their fleets, but no rule gives them an effect.
    numbers:
      nations: {britain: 4, france: 3, netherlands: 3, denmark: 3, spain: 2, ottomans: 2}
      others: 2
    stand_ins: {others: the rating of a navy that the rules do not list}

  intercept:
    title: Roll to intercept a fleet that enters a sea
    dice_with: naval.sail
    example: nap naval intercept --enemy-squadrons 2
    text: >
      Each enemy squadron in the sea gives a 20% chance of catching a fleet or a convoy that
      enters it, or 50% in the Channel. With no enemy there, nothing is rolled.
    rulings:
      - The chances add up, to 100% at most. With `independent_interception` each squadron rolls
        for itself instead, until one succeeds.
      - The umpire's plus favours the fleet that enters, so it lowers the chance.
    numbers:
      each_squadron: 20
      each_in_channel: 50
      independent_interception: false

  fire:
    title: Fire one squadron at another
    dice_with: naval.battle
    example: nap naval fire --rating 4 --target-damage heavy
    text: >
      The firer's rating is its chance in 6 of a hit, less 1 if it is heavily damaged or 2 if it is
      disabled. A natural 6 hits whatever its state.

      For a hit, roll a d12 and add the target's rating. Up to 5 the target sinks. From 6 to 11 it
      goes from intact to heavily damaged, or from there to disabled. From 12 nothing happens. A
      target that was already disabled and gets 11 or less is captured on a d6 of 4 or more, and
      otherwise sinks. A natural 1 on the d12 sinks any target, with no chance of capture.
    rulings:
      - A shot hits when the d6, the rating and the modifiers come to 7 or more.
      - A single shot between two fleets of a game takes their ratings from it, and changes nothing.
    numbers:
      hits_on: 7
      always_hits: 6
      heavy: -1
      disabled: -2
      always_sinks: 1
      sunk_up_to: 5
      step_up_to: 11
      captured_on: 4

  sail:
    title: Move a fleet
    dice_with: naval.sail
    example: nap naval sail --enemy-squadrons 0,2,1 --channel-at 3
    corrected: >
      A port that the enemy occupies is lost to its fleets, as a conquered one is.
    corrected_in: 0.2.0
    text: >
      A fleet makes up to three moves a turn, from sea to sea or into a port, and needs no
      commander. In port it cannot be attacked. In every sea that it enters, the enemy's squadrons
      there may intercept it, and its move then ends in a battle.
    rulings:
      - A fleet's first move of the turn costs an activation. It may make the others later that turn.
      - Entering a port is one of the three moves, and the last. The port must be a friendly one.
      - Leaving a sea is free of interception.
    doctrine: Between the places named, take the shortest way, and then the one with fewest enemies.
    numbers:
      moves: 3

  split:
    title: Split a fleet
    module: regroup
    example: nap new ulm-1805 && nap naval split nelson collingwood --squadrons 2
    text: Some of a fleet's squadrons and admirals become a new fleet in the same place.
    rulings:
      - Splitting is free, and both fleets have the moves left that the whole one had.

  merge:
    title: Merge fleets
    module: regroup
    example: >-
      nap new ulm-1805 && nap naval split nelson collingwood && nap naval merge nelson collingwood
    text: Fleets of one nation that are in the same sea or port become one.
    rulings:
      - Merging is free, and the fleet has as few moves left as any of its parts.

  sortie:
    title: Force the fleets out of a conquered port
    dice_with: naval.sail
    example: nap naval sortie --enemy-squadrons 3
    corrected: >
      A port that the enemy occupies is lost to its fleets, as a conquered one is.
    corrected_in: 0.2.0
    text: >
      When their enemy conquers a port, or occupies it unopposed, the fleets in it must at once put
      out into a sea that it lies on, where they may be intercepted.
    rulings:
      - Friendly fleets go out together, on one roll. It costs no activation and no move.
      - A fleet that comes out where a battle is pending is not rolled for. It takes part unless
        the firing has begun.
      - Prizes that are refitting there move to the nearest friendly port, or are lost without one.
    doctrine: Put out into the sea with the fewest enemy squadrons.

  convoy:
    title: Carry a force by sea
    dice_with: naval.sail
    example: nap naval convoy --enemy-squadrons 1,2 --escorted
    text: >
      A force may be shipped from the port where it stands to another coast. Each sea on the way
      is a chance of interception, as for a fleet. If it is caught with no escort it turns back.
      If it has an escort there is a battle, and it goes on only if the escort wins.
    rulings:
      - The voyage is the force's move for the turn. It needs a general, no enemy in the region,
        and one activation, which also moves the escort.
      - A convoy crosses as many seas as a fleet has moves, and lands in any region with a port,
        whoever holds it.
      - The escort starts in the convoy's port or its first sea, and stays in the last.
      - Until it lands, the force is shown in the port that it left.
    numbers:
      unescorted: turned-back      # or lost
      escort_beaten: turned-back   # or lost
    stand_ins:
      unescorted: the fate of a convoy caught with no escort
      escort_beaten: the fate of a convoy once its escort has fought

  battle:
    title: Fight a sea battle
    dice_with: naval.battle
    example: nap naval battle --attacker-squadrons 4 --attacker-allies spain=3 --defender-squadrons 5
    corrected: >
      A port that the enemy occupies is lost to its fleets, as a conquered one is.
    corrected_in: 0.2.0
    text: >
      The British side has a line of 7 squadrons and any other a line of 6. The rest are the
      reserve, which fills the gaps as each round starts. A round gives one shot to each
      squadron of the line. Before each shot a d100 says which side takes it, 60 or less for the British,
      and that side picks the firer and the target.

      After the second round, and each one that follows, a side may withdraw. A side that
      withdraws or is beaten leaves its disabled squadrons and its prizes to the enemy. The
      attacker, who entered the sea, goes back where it came from. The defender makes for the
      nearest friendly port within three moves, or else for a neighbouring sea that the attacker
      did not come from.

      All damage is then repaired. Prizes go to the closest friendly port, and join the navy after
      a refit of two turns.
    rulings:
      - Every fleet in the sea that is a friend of one leader and an enemy of the other takes part.
        A side with any British squadron is the British side, and a side withdraws as one.
      - Every navy but the British has a line of 6. Only the line can be fired on.
      - With no British side, 50 or less gives the attacker the shot. No die is rolled once only
        one side has shots left.
      - The attacker says first whether it withdraws. A side with nowhere to go cannot. An attacker
        whose port has fallen withdraws as a defender does. No withdrawal is intercepted.
      - A retaken squadron goes straight back to its owner's fleet. With `retaken_refit` it refits
        first, as a prize does.
      - Prizes go to the nation that leads the winning side. The turn of the battle is the first of
        their two.
      - A nation's losses fall on its leading fleet last. A fleet that loses every squadron loses
        its admirals.
      - The umpire's modifier applies to the attacker's rolls to hit.
    doctrine: >
      Put the best squadrons in the line. Aim at the squadron with the most firepower for the hits
      it can take, preferring one that has yet to fire, and fire first with the squadron that the
      enemy would pick. Withdraw when far outmatched in firepower and endurance together, unless
      only disabled squadrons are left.
    numbers:
      british_line: 7
      line: 6
      british_initiative: 60
      withdrawal_from_round: 2
      port_within: 3
      refit_turns: 2
      retaken_refit: false

  order-of-play:
    title: Who decides what in a sea battle that nap leads
    text: >
      A battle waits for one side at a time: to fill its line, to pick a squadron and its target, to
      fight on or withdraw, and to say where it goes or sends its prizes. A side may leave the rest
      of a battle to doctrine at any of its decisions.

      Where the game is not led, a battle that is under way is led alone, between the attacker and
      the defender. The side that keeps the sea wins, and each scores the squadrons that the other lost.
    rulings:
      - In a led campaign a fleet that was driven from port withdraws to any adjacent sea, and a
        prize with no port to go to is scuttled.

title: The campaign's battles, unit by unit
rules:
  battle:
    title: Fight a whole battle, on the line board or the lanes board
    dice_with: campaign.engage
    example: nap new ulm-1805 && nap land battle swabia
    text: >
      Each side has units on the board, a reserve and a rout area, and its best general commands.
      A defender without one is lent a general of command d8 for the day. Units deploy in their
      own rank or stay in reserve, with at least one in every battle area. Militia may begin in
      square. A nation that knows en grandes bandes may put its line and elite infantry in skirmish
      order. Units routed by surprise can do neither, and late groups join the reserve in the
      round that they rolled.

      The line board has 6 places, and one more at each of command 4, 7 and 10. From the
      second round, each round opens with the attacker and then the defender filling gaps from
      the reserve, moving steady units along the line, and trying to recover up to two routed
      units. Then, for as long as both sides have units that have not acted, they roll for who
      acts: that side attacks any unit of the enemy's line with one of them, or passes with it.
      A unit that attacks is tired for the rest of the round. Horse artillery fires twice at one
      target, or moves and fires once.

      At the end of a round disordered units try to rally, and each general is lost on 1%. After
      round 2 and every later one a side may retreat. A side whose line is empty is routed.

      The lanes board has a left, a centre and a right lane. In each lie a rank for either side
      and a forward area between them. An area holds 4 units, and a reserve, which adjoins its
      side's three ranks, 35. A side with no unit in some lane is beaten on the spot, and nobody
      may retreat until d3 + 2 rounds are over. A steady unit may move to the next area, but not
      from one that adjoins the enemy to another that does. Attacks go up the lane, to the next
      area or, for artillery, the one beyond; none comes from the reserve. Infantry and artillery
      move or attack. Cavalry and horse artillery move twice, or move and then attack. A square
      must stand for as long as enemy cavalry is in the area ahead.

      The winner may then pursue, the loser's generals run their risk, units gain experience, and
      the loser retreats on the map.
    corrected: >
      On the lanes there is no free move before the attacks, a broken lane is a rout for a
      general's risk, and doctrine advances in the same way on either side.
    corrected_in: 0.2.0
    rulings:
      - The defender says first whether it retreats. After 50 rounds the attacker does.
      - In flags and outcomes the attacker is the side that moved in. If the initiative turns the
        roles about, the other side reinforces first, loses ties and gives up after 50 rounds.
      - An army without a general has command 0. When a commander falls the next best takes over,
        and the line keeps its places.
      - Between rounds a unit takes one order. In the line it may go to another place, change
        places with a steady unit, or go back to the reserve. One that has just been recovered
        cannot fill a gap until the next round.
      - Horse artillery moves before it fires, and on the line board only to an empty place.
      - A line is routed the moment that its last unit goes, not at the end of the round.
      - On the lanes board, too, a round opens with reinforcement. A unit of the reserve may join
        a rank, and one in a rank may shift to the next or go back to the reserve, as far as the
        rules of movement allow. That is one of its moves for the round, so infantry and foot
        artillery do no more. Forward areas are entered and left only by a unit's action.
      - Deployment on the lanes is always in view, or the roll for who deploys first would settle
        nothing. A side with too few units fit to hold every battle area is beaten there and then.
      - Only an attack tires a unit; a move or a pass does not.
      - An initiative won by 5 or more settles who deploys first on either board.
      - Areas adjoin across their sides, not their corners. No unit may enter an area that the
        enemy holds, or walk out of a lane that it alone is holding.
      - A square breaks up as soon as no cavalry threatens it, but militia that deployed in square
        may stay so for the first round. Skirmish order counts as having skirmishers.
      - Units that a full reserve cannot hold wait off the board and join it as there is room.
      - If Napoleon falls at the end of a round, the battle stops there with no winner.
      - The umpire's modifier goes on the attacker's rolls to hit, for that one command.
    doctrine: >
      Field the best units, in mixed arms. When well ahead, keep back the Guard, and for the
      pursuit all the cavalry but what is needed to force squares; Napoleon's Guard goes in
      last, and only where the line is thin. Make the attack with the most harm to expect, less the risk of disorder, and pass
      if none is worth it. On the lanes, shore up thin lanes, press the enemy's, and close in when
      outgunned or much the stronger, and else wait a round. Recover units that are likely to come back. Retreat at about three
      fifths of the enemy's strength, or sooner if the line is about to break. Pursue unless the
      cover is the larger.
    numbers:
      stopgap_die: 8
      most_rounds: 50
      line:
        width_from_command: {1: 6, 4: 7, 7: 8, 10: 9}
        retreat_from: 2
      lanes: {area_holds: 4, reserve_holds: 35, retreat_die: 3, retreat_plus: 2}

  order-of-play:
    title: Who decides what in a battle that nap leads
    text: >
      A battle waits for one side at a time: to pick the units that surprise routs, to deploy, to
      reinforce, to act with a unit, to fight on or retreat, and to pursue. Whatever leaves a side
      no choice is done at once. A side may leave the rest of a battle to doctrine at any of its
      decisions. While the sides deploy in secret, neither sees where the other's units stand.

      Where the game is not led, a battle that is under way is led alone, between the attacker and
      the defender. The side that keeps the field wins, and each scores the units that it destroyed.
    rulings:
      - The attacker is the side that moved in, whichever side attacks on the field.
      - No other order is taken until a battle that has been opened is over.

  turn-order:
    title: Roll for which side acts next
    example: nap land turn-order --attacker-command 9 --defender-command 6
    module: turn_order
    text: >
      Both sides roll a d100 and add 5 for each point of command. The higher acts, and a tie goes
      to the defender.

      With the option `countdown` they roll only once a round. The side in front acts, and its
      score falls with each action; once it is behind, the other side takes over. The round ends
      when every unit has acted or both scores have run out.
    rulings:
      - In a countdown the side that is acting keeps the turn at level scores, and a side whose
        score has run out acts no more.
    numbers: {each_command: 5, countdown: false, countdown_drop: 10}
    stand_ins: {countdown_drop: what an action costs in a countdown}

  deploy-order:
    title: Roll for which side deploys first on the lanes board
    dice_with: campaign.engage
    example: nap land deploy-order --attacker-light 2 --attacker-command 9 --defender-command 6
    module: turn_order
    text: >
      Both sides roll a d10 and add their command, 2 for each light cavalry unit and 1 for each
      medium or heavy one. The lower total deploys first.
    rulings:
      - On a tie the attacker deploys first.
      - Irregular and militia cavalry count as light.
    numbers: {die: 10, light: 2, medium: 1, heavy: 1}

  square:
    title: Form square against cavalry
    example: nap land square --cv 1 --command 5 --disordered
    text: >
      Infantry that cavalry attacks forms square if a d100 comes to 35. Add 10 for each point of
      its CV, and 10 for a command up to 3, 15 for 4 to 9 or 20 for 10 and over. Take off 10 if
      it is tired and 50 if it is disordered. It stays in square for as long as the enemy has
      cavalry in its line.
    rulings:
      - Command 9, which the source leaves out, adds 15.
    numbers:
      forms_on: 35
      each_cv: 10
      command_from: {1: 10, 4: 15, 10: 20}
      tired: -10
      disordered: -50

  attack:
    title: Attack with one unit
    example: nap land attack --attacker-arm cavalry --attacker-cv 2 --target-cv 1 --target-tired
    text: >
      Skirmishers begin by disordering artillery, or infantry that has none. Infantry that is
      charged then tries to form square. The attack hits if a d100 with its modifiers is 70 or
      less, and always on a natural 10 or less:

      - Target tired -10, disordered -20. Attacker disordered +30, in square +30.

      - Each point of the attacker's CV -10, of the target's +10.

      - Each point by which the attacker's command is the higher -2, or -3 on the lanes.

      - Line: each neighbour of the target +10, or +15 if it is of another arm.

      - Lanes: each other unit in the target's area +10. At range 1, each other arm in its area
      +10, and in the attacker's -10. Each of these counts twice at most. Range 2, and fire over
      friends, have a penalty each.

      - Skirmishers, against a target that is open to them, -10.

      - Against cavalry: infantry +40, artillery -10.

      - Cavalry against infantry that is not in square -50, or -75 if it is disordered.

      - Against a square: cavalry +50, others -50.

      A hit rolls a d100 for its effect, and a natural 10 or less destroys. Otherwise add 10 for
      each point of the target's CV; take off 10 for cavalry on disordered infantry out of square,
      and 15 for fire on a square. Up to 40 destroys, or up to 60 for fire on a square, where
      artillery also routs up to 75. Up to 80, or 90 for artillery, costs a level: a steady unit
      is disordered and a disordered one routed.

      Whatever came of it, steady infantry or cavalry is disordered by its own attack on 25%, and
      cavalry that met a square on 80%.
    rulings:
      - Skirmishers disorder; they do not destroy. They do no more to a disordered target, and
        the -20 for disorder counts in the attack that follows.
      - The -75 for cavalry comes on top of that -20.
      - An attacker that is already disordered does not roll for disorder.
    numbers:
      hits_on: 70
      always_hits: 10
      target_tired: -10
      target_disordered: -20
      each_cv: 10
      line: {each_command: -2, same_neighbour: 10, other_neighbour: 15}
      lanes:
        each_command: -3
        stackmate: 10
        most_stackmates: 2
        other_arm: 10
        most_other_arms: 2
        long_range: 20
        overhead: 10
      skirmishers: -10
      infantry_on_cavalry: 40
      cavalry_on_infantry: -50
      cavalry_on_disordered: -75
      artillery_on_cavalry: -10
      fire_on_square: -50
      cavalry_on_square: 50
      from_square: 30
      attacker_disordered: 30
      effects:
        always_destroys: 10
        each_cv: 10
        cavalry_on_disordered: -10
        fire_on_square: -15
        artillery_on_square: {destroyed: 60, routed: 75, loses_level: 90}
        infantry_on_square: {destroyed: 60, loses_level: 80}
        artillery: {destroyed: 40, loses_level: 90}
        other: {destroyed: 40, loses_level: 80}
      disorder: 25
      disorder_against_square: 80
    stand_ins:
      lanes.long_range: the penalty at range 2
      lanes.overhead: the penalty for firing over friends

  rally:
    title: Rally a disordered unit
    example: nap land rally --command 7 --arm cavalry
    module: morale
    text: >
      At the end of a round a disordered unit on the board becomes steady on 5% for each point of
      command, and 20% more if it is cavalry.
    numbers: {each_command: 5, cavalry: 20}

  recover:
    title: Bring a routed unit back to the reserve
    example: nap land recover --command 7 --cv 2
    module: morale
    text: >
      As a round opens, a side may try for up to two of its routed units. One comes back to the
      reserve on 5% for each point of command and 10% for each point of its CV. Whether it does
      or not, the commander is 2 points the worse for that round.
    rulings:
      - Both tries use the full command, and they cannot take it below 1.
      - The two tries are for different units.
    numbers: {each_command: 5, each_cv: 10, most_tries: 2, command_cost: 2, least_command: 1}

  pursuit:
    title: Pursue a beaten army
    example: nap land pursuit --pursuers-light 3 --pursuers-other 1 --cover-light 2
    text: >
      The winner may send its steady cavalry after the loser, whose own steady cavalry covers an
      orderly retreat. Every one of these units rolls a d100. Light and irregular cavalry hits
      from 70, and other cavalry from 85. The pursuers add 5 if they are 1.5 times the cover, 10
      at twice, 15 at 2.5 times, 20 at three times and 25 if there is no cover. With no pursuers
      there are no dice.

      A rout or a broken lane has no cover, and the pursuers roll all their dice twice. After a
      rout the higher score is raised by half; after a broken lane the two are added.

      The cavalry that took part is lost first. Hits beyond that fall on the loser's other units
      at random: most likely on Guard and heavy artillery, then militia, light and horse
      artillery, line infantry, elite infantry, heavy cavalry and partisans, militia cavalry,
      medium cavalry, and least on light and irregular cavalry.
    rulings:
      - Cavalry pursues or covers from the board or from the reserve. A group that has not yet
        arrived does neither, but can be hit, as can routed units.
      - The cover adds nothing to its dice.
      - A rout's half hit is dropped. The second roll after a broken lane is the source's extra
        attack, and takes the place of the rout's bonus.
      - Among the cavalry that took part, too, hits fall at random by these weights.
    numbers:
      light_hits_on: 70
      other_hits_on: 85
      no_cover: 25
      superiority:
        - {ratio: 3, bonus: 20}
        - {ratio: 2.5, bonus: 15}
        - {ratio: 2, bonus: 10}
        - {ratio: 1.5, bonus: 5}
      rout_multiplier: 1.5
      weights:
        guard: 9
        heavy-artillery: 9
        militia: 8
        light-artillery: 7
        horse-artillery: 7
        infantry: 6
        elite-infantry: 5
        partisans: 4
        heavy-cavalry: 4
        militia-cavalry: 3
        medium-cavalry: 2
        irregular-cavalry: 1
        light-cavalry: 1
    stand_ins: {weights: how likely each type is to be caught in a pursuit}

  general-risk:
    title: Roll for a general of a retreating army
    example: nap land general-risk --battle-losses 5 --pursuit-losses 2
    module: generals
    text: >
      A general of a beaten army is lost on 2% for every unit that it lost in the battle and 5%
      for every one lost in the pursuit, or half of that if it was not routed. In the battle
      itself every general is lost on 1% a round. A playing nation whose last general is lost
      gets another, rated at random, in his place.

      Napoleon rolls for neither while he has a Guard unit in reserve. If he is lost, the game
      ends and France pays for it in victory points.
    rulings:
      - The half is rounded down.
      - A broken lane is a rout for this, so its risk is not halved.
    numbers:
      each_round: 1
      each_battle_loss: 2
      each_pursuit_loss: 5
      orderly_divisor: 2
      replacement_die: 8
    stand_ins: {replacement_die: the die for a replacement general's command}

  experience:
    title: Roll for a unit's experience after a battle
    example: nap land experience --cv 2 --kills 3
    text: >
      A unit that came through a battle rolls once for each enemy unit that it destroyed, and
      stops at its first success. That raises its CV by 1: on 8% for infantry or cavalry, and 5%
      for artillery. A unit of CV 6 is elite already, and does not roll.
    rulings:
      - The source's table and its example differ, and the table is followed.
      - Hits in a pursuit are nobody's kills.
    numbers:
      chance: {infantry: 8, cavalry: 8, artillery: 5}
      elite: 6

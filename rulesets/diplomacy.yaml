title: War, peace and the minor nations in the campaign
rules:
  points:
    title: Roll for a political action point
    example: nap diplomacy points
    text: >
      The figures of diplomacy are those of Charge the Guns 1.7, Alan Richbourg's variant of
      Napoleon in Europe. They apply to a game that lists diplomacy. Only a controlled major nation
      has political points. It cannot give them away, and pays for a try that fails.

      As each month but the first begins, a nation that holds a capital of its own gains a point on
      a d6 of 5 or more. It gains one with no roll for winning a major battle, for destroying 4 or
      more units and generals in one land battle, for beating 4 or more squadrons that lose at
      least 2, and for taking a capital for the first time since its nation last made peace. Before
      1809 France gains one in each production round that finds Napoleon in a free Paris.
    rulings:
      - The points for a battle go to the first controlled major nation on that side of it.
    numbers:
      monthly_on: 5
      award: 1
      pieces_destroyed: 4
      squadrons_beaten: 4
      squadrons_lost: 2
      napoleon_before: 1809

  declare:
    title: Declare war on a major nation
    example: nap new coalition-1805 && nap diplomacy declare france prussia
    text: >
      A war costs 2 points, or 1 if a nation of the same side is fighting it already. Nobody
      declares war on its own side, or against a grace. A target with no player gets one, joins the
      other side, and may spend its savings at once.
    rulings:
      - The minor nations of both sides go to war with their major nations.
    doctrine: Join the side's war on France. Join its war on a neighbour if leading the side, or at war with no major nation.
    numbers: {cost: 2, to_join: 1}

  armistice:
    title: Offer an armistice
    example: nap new coalition-1805 && nap diplomacy armistice france austria --answer accept
    text: >
      If both nations agree, each pays 1 point and their war ends, with its occupations and the
      count of turns on its capitals. Their forces and fleets leave each other's land, as after a
      surrender. A pair of nations has one offer a month.
    rulings:
      - An offer that is refused costs nothing.
      - A minor nation stays at war only with those that a major nation of its side still fights.
    doctrine: Never offer. Accept once the capital is lost.
    numbers: {cost: 1}

  court:
    title: Court a neutral major nation
    example: nap diplomacy court --leaning 8
    text: >
      For 2 points, the nation joins the courting side if 2d6 reach its leaning towards that side,
      which the scenario gives, from 6 to 11. It may spend its savings at once, and is at war with
      nobody until it declares. To a nation whose seat a human has, it is an offer: it costs the
      same, no die is rolled, and the player accepts or declines.
    rulings:
      - Each side has one try on a nation a month.
      - During its grace, only the side that defeated a nation may court it.
      - A nation that is at war with the side cannot be courted by it.
      - An offer spends no spy network. Asked for advice, doctrine accepts at a leaning of 7 or less.
    doctrine: Court a nation whose leaning is 10 or less, with a spy network if there is one.
    numbers: {cost: 2, leaning: 9}
    stand_ins: {leaning: the usual leaning of a neutral nation}

  recruit:
    title: Recruit a minor nation
    example: nap diplomacy recruit --general --troops
    text: >
      For 2 points, a minor nation with no side, or a region with no owner, comes over on 2d6 of 10
      or more. Add 2 if it is in revolt, and 1 each for a general there, an admiral in its port, and
      any units there. Its regions pass to the recruiter, and it raises a levy.
    rulings:
      - Pieces and revolts count in any of its regions. The levy rises in the region that was named.
      - The levy is the minor nation's, and shares the wars of its side. A region with no owner
        becomes a minor nation of its own name.
      - A revolt ends when its region comes over.
    numbers: {cost: 2, needed: 10, revolt: 2, general: 1, admiral: 1, troops: 1}

  levy:
    title: The levy of a minor nation
    text: >
      Three d6 are rolled in turn. The first is the number of infantry, with a 5 or 6 rolled again.
      The second gives one cavalry on 1 to 3, and else two. The third gives one artillery on 4 to 6.
      In North Africa the infantry is militia, the cavalry is irregular and numbers one on 1 or 2,
      two on 3 or 4 and three on 5 or 6, and there is no third die.
    numbers:
      most_infantry: 4
      cavalry: [1, 1, 1, 2, 2, 2]
      artillery: [0, 0, 0, 1, 1, 1]
      north_african_cavalry: [1, 1, 2, 2, 3, 3]
      command: 3
    stand_ins: {command: the general who leads a levy}

  annex:
    title: Annex a region of a minor nation
    example: nap diplomacy annex --units 5 --general
    text: >
      For 1 point, a nation with units in a region that could be recruited makes it submit on a d6
      of 6 or more. Add 1 for 4 to 6 units or 2 for more, and 1 each for a general, for owning a
      region next to it, and for a revolt. Take off 1 if the annexer is at war. It gives no levy.

      A region that resists raises its levy and joins the other side, at war with the annexer, and
      there is a battle.
    rulings:
      - Only that region submits, but a minor nation resists with all of its own.
      - The annexer must have no enemy units beside it there. A revolt ends with the submission.
    numbers:
      cost: 1
      needed: 6
      strengths: [{units: 4, bonus: 1}, {units: 7, bonus: 2}]
      general: 1
      neighbour: 1
      revolt: 1
      at_war: -1

  foment:
    title: Foment a revolt
    example: nap diplomacy foment --homeland
    text: >
      For 1 point, a region that the other side owns outside the owner's homeland revolts on a d6 of
      3 or more. Add 1 if it is a major nation's home region.
    numbers: {cost: 1, needed: 3, homeland: 1}

  suppress:
    title: Try to end a revolt
    example: nap diplomacy suppress --units 4
    text: >
      Once a month, for nothing, the owner of a region with at least 2 units there rolls a d6, adds
      its units and takes off the enemy's. On 8 or more the revolt ends. In Spain the die itself
      must also show 5 or 6. A failure costs a unit. Either way those units move no more that month.
    rulings:
      - The unit that is lost is the one with the lowest combat value.
    numbers: {fewest_units: 2, needed: 8, in_spain: 5, failure_costs: 1}

  peace:
    title: Surrender
    example: nap new coalition-1805 && nap set nations.austria.defeated true && nap diplomacy peace austria
    text: >
      A nation that is defeated surrenders. So does one that sues for peace with 3 points in hand.
      It pays 3 points, or owes them out of its next gains, leaves its wars and its side, and loses
      its player. The enemy longest at war with it gains 2 points and the next 1; the wars of the
      set-up tie, and each nation in a tie gains in full. The congress follows.

      When that closes, the capitals that it still owns are free again, and with none it is out of
      the game. For 12 months its victors may not declare war on it, unless it declares a war
      itself. For 6 it may not declare war on them, though Spain may.

      The surrender of France ends the game, and costs it what the loss of Paris does.
    rulings:
      - A nation sues for peace at the end of a month, at war, and with an enemy occupying a home
        region that it owns.
      - Foreign forces on its land, and its own abroad, go at once to the nearest region that they
        or their side own and that is free of enemies, a sea counting as a step. Fleets go to the
        nearest such port. With none, they disband.
      - The victory points go to the first of the victors, and stay with its side.
    doctrine: Never sue for peace.
    numbers:
      cost: 3
      gains: [2, 1]
      victory_points: 10
      grace_months: 12
      losers_months: 6
    stand_ins: {victory_points: the victory points for a surrender}

  congress:
    title: Act at a peace congress
    example: nap new coalition-1805 && nap set nations.austria.defeated true && nap diplomacy peace austria && nap diplomacy congress france annex venetia
    text: >
      The victors act in the order of their wars, ties in the economy's order, one action each,
      until all have passed. A pass is final. For 1 point a victor annexes a region that the loser
      owns outside its homeland, or gives up to two such back to their home nations. For 2 it
      annexes a home region: only when no other is left, one for each victor, and a capital last. A
      ceded capital is the loser's capital no longer. Spain has neither limit, and an annexed
      Spanish home region revolts.
    rulings:
      - The limits that Spain lacks are the first two. Madrid still goes last.
      - A victor that can afford nothing passes by itself.
    doctrine: Annex all that can be afforded, objectives first.
    numbers: {conquest: 1, restoring: 1, most_restored: 2, home_region: 2}

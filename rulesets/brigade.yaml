title: Miniatures, terrain and formations
rules:
  terrain:
    title: The classes of ground
    text: >
      Class every terrain piece before play. Open is whatever is left: fields, roads, gentle
      hills, shallow brooks and low hedges. Rough covers orchards and light woods, anywhere
      built up, hills that are high or steep, and deep streams or small rivers. A fence, wall or stream to cross is an
      obstacle. The third class is difficult ground.

      Built-up and steep ground are rough with rules of their own. Where nap takes a class it also
      takes these words, such as `orchard`, `village` or `wall`.
    rulings:
      - A steep slope is rough ground, not difficult.

  move:
    title: How far a unit moves
    dice_with: brigade.move
    example: nap brigade move --rate 20cm --route "10cm open, then rough"
    text: >
      A unit is in rough ground from the moment that any base touches it, and goes at half rate.
      Foot skirmishers, generals and units that retreat or rout keep their full rate. Cavalry is
      unformed there, but cossacks and mounted skirmishers are not. Artillery needs to be limbered
      and on a road, and may not deploy; a battalion gun does as its battalion does.

      An obstacle halves the rate until all the unit is over it. On a steep slope, infantry in
      column or open order keeps its full rate, but takes a formation test unless it is retreating
      or routing. As a stand-in, only skirmishers and generals enter difficult ground, at half rate.
    rulings:
      - An obstacle does not slow those that rough ground does not. Artillery may cross it, and it
        unforms nobody.
      - Keeping to a road counts as open. Even so, guns follow one into rough or difficult ground
        only when limbered.
      - A route measures the unit's front. With --depth, each ground slows it until its rear is clear,
        and so does the ground that it starts in.
      - A unit stops at the edge of ground that it may not enter.
      - The distance is in the unit of the rate.
    numbers:
      rates:
        infantry: 15
        cavalry: 30
        cossacks: 30
        mounted-skirmishers: 30
        artillery: 15
        battalion-gun: 15
        skirmishers: 20
        general: 40
      pace: {rough: 1/2, obstacle: 1/2}
      difficult: {troops: [skirmishers, general], pace: 1/2}
    stand_ins:
      rates: the movement rates
      difficult: the effect of difficult ground

  formation-test:
    title: Take a formation test
    example: nap brigade formation-test
    text: >
      A unit that fails is unformed. Retreating and routing units never test. As a stand-in, it
      needs 3 on a d6, and an unformed unit that owes no test may take one to form up.
    numbers:
      passes_on: 3
    stand_ins:
      passes_on: the formation test

  charge:
    title: Whether the ground allows a charge
    dice_with: brigade.move
    example: nap brigade charge --troops cossacks --into orchard
    text: >
      Cavalry may not charge out of rough ground or into it. Cossacks and mounted skirmishers may,
      unless it is built up, but lose their bonus for impetus. Infantry loses its charge bonus
      going uphill, and gains +1 morale when it holds the upper side of a steep slope.
    rulings:
      - The morale goes to the infantry standing uphill. Those climbing gain nothing.
      - Ground that bars a charge from it or into it also bars one through it.
      - Foot skirmishers count as infantry here.
      - A charge reaches as far as a move. Guns and generals do not charge by themselves.
    numbers:
      defending_slope: 1

  change-formation:
    title: Change formation
    dice_with: brigade.recruits
    example: nap brigade change-formation --to square --terrain rough
    text: >
      A change of formation takes double the time in rough ground, where artillery may not deploy.
      A battalion gun may. Recruits roll when they form line.
    rulings:
      - Difficult ground counts as rough here, and a road leaves no room to change on it.
    numbers:
      time_in_rough: 2

  recruits:
    title: Recruits try to form line
    dice_with: brigade.recruits
    example: nap brigade recruits
    text: >
      By an optional rule, recruits roll a d6 to form line, and a 1 leaves them unformed. When the
      turn ends they count as formed, and in the next they may try again.
    rulings:
      - The rule is in play for the units that you mark as recruits.
      - Recruits who fail keep their old formation.
    numbers:
      unformed_on: 1

  interpenetrate:
    title: Pass through a friend
    example: nap brigade interpenetrate --troops cavalry --melee
    text: >
      Cavalry may reach a melee through friendly cavalry if both are in line and at most two ranks
      deep. Infantry may reach one in a built-up area through the friend who holds it. Either is
      then unformed, without a test.

      A unit is unformed when a retreating or routing friend goes through it. If that friend would
      be inside it halfway through its move, the friend carries on until clear. A steady unit goes
      through a retreating or routing one freely.
    rulings:
      - It is routing friends, not all moving ones, that unform a unit.
      - A steady unit that passes through a steady friend for any other purpose takes a formation test.
      - Cossacks and mounted skirmishers count as cavalry here, and foot skirmishers as infantry.
    numbers:
      most_ranks: 2

  deploy:
    title: Whether a brigade may mix line and column
    example: nap brigade deploy --nation prussia --year 1806 --formations line,column
    text: >
      Before 1808 the infantry of an Austrian, British, Prussian, Russian or minor allied brigade
      stands all in line or all in column. Battalions on the move do not count. The French may mix
      in any year, everyone may from 1808, and so may a brigade with an excellent brigadier under
      an excellent commander-in-chief.
    rulings:
      - The year 1808 itself is free.
      - Every nation but France is bound. A house rule may add others to `always_free`.
    numbers:
      free_from: 1808
      always_free: [france, french]

  arrive:
    title: A battalion on the move reaches its brigade
    example: nap brigade arrive --nation russia --formations line,line
    text: >
      A battalion may march in column whatever its brigade's formation. If the brigade may not
      mix, the battalion takes that formation on arriving.

  end-turn:
    title: End the turn
    example: nap new pratzen-1805 && nap brigade end-turn
    text: >
      Recruits who failed to form line count as formed again, and the next turn begins.

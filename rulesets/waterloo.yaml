title: "1815: cohesion tracks"
rules:
  pieces:
    title: Armies, corps and cohesion
    text: >
      The French side has one army, and the Allied side two: the Anglo-Allied and the Prussian.
      Each is a commander and his corps. A corps has a leader, a tactical rating, some combat
      cards and a track of cohesion, which starts full and drops in combat, in retreats, and when
      infantry makes extra moves. At or under the mark, about halfway down, it brings its reduced
      cards. Under 1 it is eliminated.

      With `hidden_tracks: true` in the game, neither side may see the other's cohesion.
    rulings:
      - The source has no values for the corps, so those of the example game are invented.
      - A corps with no `mark` has it at half its track, rounded down.
      - Hidden tracks hide only cohesion and which corps took a loss. Printed values, the cards
        drawn and a corps' elimination are there for both sides to see.
      - Commanders hold no ground and bar no way, and are never captured.
      - In a game with its own `sides`, the first takes the French part and the second the Allied.
      - A piece with `arrives` comes on at its `at` as that turn begins, whoever is there.

  cards:
    title: The combat deck
    text: >
      A card is the cohesion that it takes from the enemy: 0, 1 or 2.
    rulings:
      - Both sides draw from one deck, which is shuffled whole for each combat.
      - Cards that players draw and type are never checked against nap's deck.
    numbers:
      deck: {0: 30, 1: 24, 2: 6}
    stand_ins:
      deck: the combat deck

  order-of-play:
    title: Who decides what in a led game
    text: >
      The French side moves, and then fights wherever both sides have corps. The Allied side does
      the same, and the turn ends. Before each combat the attacker and then the defender may call
      on adjacent corps. Each side places its own losses and chooses its own retreat.
    rulings:
      - A loss is a point of cohesion, however it was lost.
      - A corps that marches through a location has been the last to have troops there.
      - With hidden tracks, a side with several corps in a combat is asked about every loss, even
        with no choice left. Otherwise the enemy would learn when a corps ran out.
    corrected: With hidden tracks, a led game no longer tells a secret by how often it asks a side.
    corrected_in: 0.4.0

  doctrine:
    title: How the machine plays
    text: >
      Doctrine weighs each march by the objectives that it takes, shields or leaves open, and by
      the cards that each side would draw in the combats that it brings, threatens or invites.
      Corps attack together from several sides. It makes the best march until none gains
      anything, calls for help where that pays, and fights. Of marches that gain nearly alike, the
      seat's own random numbers choose.

      `aggression` is how much it values a fight and the way to the next objective, and `caution`
      how much it fears the enemy's next turn. Each is a percentage of the usual.
    numbers:
      aggression: 100
      caution: 100
    stand_ins:
      aggression: doctrine's temper
      caution: doctrine's temper

  move:
    title: Move corps and commanders together
    example: nap waterloo move --pieces kind=infantry,cohesion=6 --distance 2
    text: >
      A move is one location, or two for cavalry. An infantry corps makes its first move of a turn
      free, and pays 1 cohesion for each one after it.
    rulings:
      - Commanders ride as cavalry. Neither pays for extra moves, but they make three at most.
      - No piece passes through an enemy corps, and a corps that meets one stops.
      - A corps may march itself to elimination.
    doctrine: Take the shortest open way.
    numbers:
      pace: {infantry: 1, cavalry: 2, commander: 2}
      extra_move: 1
      most_mounted_moves: 3
    stand_ins:
      pace.commander: a commander's pace
      extra_move: the cost of an extra move
      most_mounted_moves: the most moves of cavalry and commanders

  reinforce:
    title: Bring an adjacent corps into a combat
    example: nap waterloo reinforce --tactical 3
    text: >
      A corps next to a combat joins it on a d6 at or under its tactical rating.
    rulings:
      - Corps of both sides may try, before the combat, unless they face an enemy corps themselves.
      - A corps has one try while the French are moving, and one while the Allies are.
      - Joining is no move, and costs nothing.
    numbers:
      die: 6
    stand_ins:
      die: the roll to reinforce

  combat:
    title: Draw cards, counterattack, take losses and retreat
    example: nap waterloo combat --attacker-corps cards=4,cohesion=8,tactical=3 --defender-corps cards=3,cohesion=6,tactical=2 --river
    text: >
      The attacker and then the defender draw the cards of their corps, full or reduced, with 2
      more for a defender behind a river. In the same order each counterattacks: a d6 at or under
      the tactical rating of its army commander, or with none there of one of its corps, draws one
      more card. The losses on a side's cards come off the enemy's cohesion.

      The side that lost more retreats one location, which costs each of its corps 1 more.
    rulings:
      - The river counts only if every attacking corps has just crossed it.
      - A commander counts if a corps of his own army is fighting. Of two commanders, or of several
        corps, the best rating is used.
      - The owner shares out the losses. They count as drawn, even those that it is too weak to take.
      - With even losses both sides stay. A side with no enemy corps left stays too, and wins.
      - No one retreats onto an enemy corps. An attacker goes back the way it came if it can, and a
        defender never goes that way. With nowhere to go, the corps are eliminated.
      - The umpire's modifier adds to the attacker's cards.
    doctrine: >
      Put each loss on the corps with the most cohesion. Retreat onto friends, or else to where the
      fewest enemy-held locations adjoin.
    numbers:
      river: 2
      counterattack: {die: 6, cards: 1}
      retreat: 1
    stand_ins:
      river: the cards for a river
      counterattack: the counterattack
      retreat: the retreat and its cost

  pass:
    title: End the French moves and combats
    example: nap new waterloo-1815 && nap waterloo pass
    module: sequence
    text: >
      In each turn the French side moves and then fights, and the Allied side does the same.
    rulings:
      - The source gives no order of play, so this one is nap's. A game without `active` is free of it.
      - The first try to reinforce, or the first combat, ends a side's movement.
      - The moving side must fight once wherever both sides have corps.

  end-turn:
    title: End the turn, and see who holds Ghent
    example: nap waterloo end-turn --french-in-ghent --corps army=anglo-allied,cohesion=5 --corps army=prussian,cohesion=4
    module: sequence
    text: >
      If a French corps is in Ghent as the turn ends, every Allied corps loses 2 cohesion. A
      commander alone there does nothing.
    rulings:
      - Allied means the Anglo-Allied army, not the Prussians (option `ghent_hits_prussians`).
      - With a game's own `armies`, every army of the second side suffers, but for one called `prussian`.
      - On a map without the place, the rule does not apply.
    numbers:
      location: ghent
      ghent_loss: 2
      ghent_hits_prussians: false

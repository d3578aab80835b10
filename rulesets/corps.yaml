title: "1806: fatigue, combat cards and fog of war"
rules:
  pieces:
    title: Corps
    text: >
      A corps has at most 8 points of infantry and cavalry together. It leaves the game as soon as
      it has no strength, or more than 8 fatigue.
    rulings:
      - A commander moves and retreats only with corps. Left alone he stops nobody, holds nothing and is not captured.
      - In a game with its own `sides`, the first takes France's part in every rule and number, and the second Prussia's.
      - A piece with `arrives` comes on at its `at` as that turn begins, whoever is there.
      - A side controls an area once its corps or vedettes are there without enemy corps, even in passing.
    numbers:
      most_strength: 8
      most_fatigue: 8

  cards:
    title: The decks
    text: >
      A card has three values: combat, where 1/2 deals one loss and two fatigue; movement; and
      recovery. It may also have an id, and an event that changes own_cards or enemy_cards in a
      combat, the connections of a retreat or the fatigue of a pursuit, or that reinforces a corps.
      A quarter of the cards in each of nap's decks have one.
    rulings:
      - Each side has a deck and a hand of its own. A deck that runs out is refilled from its discards.
      - With real cards, type just the figure that nap needs. It is never compared with a deck.
      - An event's `reinforce` adds that much infantry to the tired corps that takes the card in a
        recovery, up to its limit. The corps sheds fatigue too.
    corrected: nap's decks now have events, and in a led game doctrine plays them and spends its spare cards.
    corrected_in: 0.4.0
    numbers:
      decks:
        france:
          - {id: 0/0, combat: 0/0, move: 5, recovery: 1, count: 4}
          - {id: replacements, combat: 0/0, move: 5, recovery: 1, reinforce: 1}
          - {id: rearguard, combat: 0/0, move: 5, recovery: 1, retreat: -1}
          - {id: 0/1, combat: 0/1, move: 4, recovery: 2, count: 6}
          - {id: grand-battery, combat: 0/1, move: 4, recovery: 2, count: 2, own_cards: 1}
          - {id: skirmishers, combat: 0/1, move: 4, recovery: 2, enemy_cards: -1}
          - {id: hussars, combat: 0/1, move: 4, recovery: 2, pursuit: 2}
          - {id: 0/2, combat: 0/2, move: 3, recovery: 3, count: 3}
          - {id: panic, combat: 0/2, move: 3, recovery: 3, retreat: 1}
          - {id: 1/0, combat: 1/0, move: 4, recovery: 1, count: 5}
          - {id: flank-march, combat: 1/0, move: 4, recovery: 1, own_cards: 2}
          - {id: 1/1, combat: 1/1, move: 3, recovery: 2, count: 5}
          - {id: squares, combat: 1/1, move: 3, recovery: 2, pursuit: -2}
          - {combat: 1/2, move: 2, recovery: 3, count: 2}
          - {combat: 2/0, move: 6, recovery: 4, count: 2}
        prussia:
          - {id: 0/0, combat: 0/0, move: 5, recovery: 1, count: 6}
          - {id: replacements, combat: 0/0, move: 5, recovery: 1, count: 2, reinforce: 1}
          - {id: 0/1, combat: 0/1, move: 4, recovery: 2, count: 8}
          - {id: volleys, combat: 0/1, move: 4, recovery: 2, count: 2, own_cards: 1}
          - {id: morning-mist, combat: 0/1, move: 4, recovery: 2, enemy_cards: -1}
          - {id: rearguard, combat: 0/1, move: 4, recovery: 2, retreat: -1}
          - {id: 0/2, combat: 0/2, move: 3, recovery: 3, count: 4}
          - {id: squares, combat: 0/2, move: 3, recovery: 3, pursuit: -2}
          - {id: 1/0, combat: 1/0, move: 4, recovery: 1, count: 4}
          - {id: hussars, combat: 1/0, move: 4, recovery: 1, pursuit: 1}
          - {id: 1/1, combat: 1/1, move: 3, recovery: 2, count: 3}
          - {id: cuirassiers, combat: 1/1, move: 3, recovery: 2, retreat: 1}
          - {combat: 1/2, move: 2, recovery: 3, count: 1}
          - {combat: 2/0, move: 6, recovery: 4, count: 1}
    stand_ins:
      decks.france: the French deck
      decks.prussia: the Prussian deck

  combat-cards:
    title: Count and draw combat cards, and take the hits
    dice_with: corps.combat
    example: nap combat-cards --attacker-corps infantry=6,cavalry=1 --defender-corps infantry=4 --woods
    text: >
      A corps is worth one card up to strength 4 and two from 5, one fewer above 4 fatigue, plus
      any bonus of its own. A commander in the stack adds his bonus, and events add or take cards.
      The defender has one more in woods and one more in its side's citadel; a moving attack has
      one fewer. No side draws fewer than none.

      Each side suffers what the other draws: fatigue first, then losses, both shared evenly with
      the owner placing the odd points. Of two or more losses, one falls on cavalry if there is
      any. Whoever dealt more losses wins, and the other must retreat by the difference.
    rulings:
      - Losses count as drawn, even those that the stack is too weak to take.
      - A corps that the fatigue removes takes no losses.
      - The cavalry loss is placed first. Any other falls on a corps' infantry, unless its owner says cavalry.
    doctrine: Odd fatigue goes to the freshest corps and odd losses to the strongest, then in the file's order.
    numbers:
      cards_from_strength: {1: 1, 5: 2}
      tired_above: 4
      tired: -1
      woods: 1
      citadel: 1
      moving_attack: -1

  combat:
    title: Fight a whole combat, with its retreat and pursuit
    dice_with: corps.combat
    example: nap corps combat --attacker-corps infantry=3,cavalry=1 --defender-corps infantry=4
    text: >
      In an area that holds corps of both sides, the attacker picks any of its ready corps, and
      those left out can still act. Every defending corps fights, spent or not. The attacker may
      play an event, then the defender, and the combat cards are drawn. All who fought are spent.

      The loser retreats at no cost, never along the same connection twice, and first along its
      retreat axis if it has one. It halts on reaching a friendly corps. It also halts on reaching
      enemy corps, and shares out 2 fatigue for each of them.

      If the winner has more cavalry points and the area allows it, the winner draws one card in
      pursuit. The loser shares out its fatigue and ignores its losses. Each side may play one event
      in the retreat and one in the pursuit.
    rulings:
      - A stack that enters an area with enemy corps puts its side's axis there on the connection it came by.
      - Axes are removed once an area is no longer contested.
      - A retreat that has no connection left ends where it is, at no further cost.
      - Cavalry is counted for the pursuit after all losses and the retreat, among the corps that fought.
      - The best commander in the area gives his bonus and shares the stack's retreat, but a spent one does not attack.
      - A retreat that crosses an enemy axis leaves it in place.
      - Where the game gives no connections, a retreat follows its axis and then the areas typed.
    doctrine: >
      In a led game each side plays the event that helps it most, and in a free game none. A retreat
      never takes the way by which the enemy came if there is another. It goes where the fewest
      enemies stand, then furthest from the combat, then in the file's order.
    corrected: Doctrine no longer retreats by the way that the enemy came.
    corrected_in: 0.3.0
    numbers:
      retreat_fatigue: 2
      pursuit_cards: 1

  move:
    title: Move a stack, or start a moving attack
    example: nap corps move --corps 2 --distance 4
    text: >
      A ready stack draws a card for its movement points, with one fewer for each corps after the
      first. A connection takes one point. Each corps gains 1 fatigue for every point after the
      third, and 1 for entering an area with enemy corps. The stack is then spent.

      Entering a contested area along the enemy's retreat axis removes that axis and gives each
      enemy corps there 1 fatigue.

      A moving attack is announced beforehand. If the stack reaches enemy corps it attacks with one
      card fewer, and friends who were there already stay out. Otherwise it has simply moved.
    rulings:
      - Enemy corps end a move. Friendly corps do not, unless friends_stop_a_move is on.
      - A stack goes as far along its route as its points take it.
      - A corps' move_bonus counts only when it is the one corps in the stack; a commander's counts for any stack.
      - A moving attack opens the combat, and nothing else may happen until corps combat has fought it.
      - Forcing a recovery, another attack or a move by those who fight calls that combat off.
    doctrine: A stack that was given no further area halts.
    numbers:
      costs: {extra_corps: -1, free_points: 3, point_fatigue: 1, entering_fatigue: 1}
      axis_fatigue: 1
      friends_stop_a_move: false
    stand_ins:
      costs: movement points and their fatigue

  recovery:
    title: Recover fatigue, score, and end the turn
    example: nap corps recovery --corps infantry=5,fatigue=7,spent --shed 1=2 --victory-areas 3
    text: >
      Corps that are still ready lose all their fatigue. Each other corps may be given one card
      from the hand, and sheds its recovery value. Any corps left with 5 or more fatigue loses a
      strength point. Everything becomes ready, holding at least 3 victory areas (of 4) earns
      Prussia a victory point, and the next turn begins.
    doctrine: >
      A corps takes a card only if that saves it a strength point, and then the weakest that will.
      In a led game the most tired chooses first, and any tired corps takes a card that reinforces
      it or that has no event. A corps loses infantry before cavalry.
    numbers:
      wastes_from: 5
      strength_lost: 1
      victory_areas: 3
      victory_points: 1

  draw:
    title: Draw cards into a hand
    dice_with: corps.setup
    example: nap corps draw --deck prussia --count 2
    text: >
      A side starts with a hand of 3 cards, and draws more whenever your scenario says so.
    numbers:
      opening_hand: 3
    stand_ins:
      opening_hand: the size of an opening hand

  order-of-play:
    title: Who decides what in a led game
    text: >
      The sides deploy, if they have not. Each turn but the first begins with both drawing 3 cards.
      France first, they then take turns to make one operation, which is a move, a moving attack or
      a combat, or to pass. A side that has passed is done for the turn, and when both have, the
      recovery follows. Each side plays its own events, and chooses its own losses and retreat.
    rulings:
      - A side with no ready piece passes without being asked.
      - A loss is a strength point, however it was lost. Under fog a side does not learn how many
        it has inflicted until the game ends.
      - A card reinforces the corps that takes it in the recovery, so `corps.reinforce` needs --force.
    numbers:
      cards_a_turn: 3
    stand_ins:
      cards_a_turn: the order of play and its draw

  doctrine:
    title: How the machine plays
    text: >
      Doctrine weighs each operation by the objectives that it takes, shields or leaves open, by
      the combat cards that each side would draw, and by its cost in fatigue. A stack that is too
      weak to attack waits for its friends, and a tired corps stays ready, to recover. It sends no more
      corps than a task needs. Vedettes take what is left open, or else spread out along the front
      and over its empty objectives. Under fog it takes each enemy block for a middling corps that
      may be a decoy. Of deployments and operations that gain nearly alike, the seat's own random
      numbers choose.

      `aggression` is how much it values a fight and the way to the next objective, and `caution`
      how much it fears the enemy's answer. Each is a percentage of the usual.

      Search guesses that a hidden corps is within two points of its side's `usual_strength`, and
      has a bonus in so many cases of a hundred as `usual_bonus` gives.
    numbers:
      aggression: 100
      caution: 100
      usual_strength: {france: 7, prussia: 5}
      usual_bonus: {france: 35, prussia: 10}
    stand_ins:
      aggression: doctrine's temper
      caution: doctrine's temper
      usual_strength: the guess at a hidden corps
      usual_bonus: the guess at a hidden corps

  reinforce:
    title: Add strength to a corps, by an event
    example: nap corps reinforce --strength 5 --infantry 2
    text: >
      An event may add infantry or cavalry to a corps that is still in play, up to its limit of 8.

  setup:
    title: Deploy one side
    dice_with: corps.setup
    example: >-
      nap new saale-1806 && nap corps setup prussia --vedettes kahla,gera,saalfeld
      --place frederick-william=erfurt,brunswick=erfurt,ruchel=gotha,hohenlohe=jena,kalckreuth=weimar,tauentzien=schleiz
    text: >
      Each side places its pieces in its own deployment areas, and under fog of war neither sees
      the other's until both have done so.

      Erfurt must hold Frederick William III and a Prussian corps; the Ilm-Saale zone needs two more
      corps, and the Saale-Elster zone one. Bamberg must hold Napoleon, Murat, Bessières and a pair
      of vedettes, while every other French corps starts in an area of its own. There are 5 French
      vedettes and 3 Prussian.
    rulings:
      - Each number of corps or vedettes is the least that must start there, and a side need not use every vedette.
      - Vedettes that are deployed beside the enemy are eliminated at once.
      - No other French corps may join Murat and Bessières.
      - A term is passed over if the game lacks the piece, area or zone that it names.
    numbers:
      vedettes: {france: 5, prussia: 3}
      terms:
        france:
          - {at: bamberg, pieces: [napoleon, murat, bessieres], vedettes: 2}
        prussia:
          - {at: erfurt, pieces: [frederick-william], corps: 1}
          - {at: ilm-saale, corps: 2}
          - {at: saale-elster, corps: 1}
      one_corps_to_an_area: [france]

  fog-of-war:
    title: Fog of war and vedettes
    text: >
      With fog_of_war on, a side sees where each enemy block stands and whether it is ready, and no
      more. The blocks in an area are turned up when a combat starts there, and stay so until its
      pursuit is over.

      Vedettes are decoys. One moves as a corps does, never together with one, takes control
      of areas, and has no fatigue. It is eliminated as soon as it shares an area with enemy corps
      or vedettes, as are all vedettes there; if it was the one to enter, its side learns whether
      it met corps, vedettes or both.

      A vedette never halts a stack or tires it, and does nothing to a retreat axis.
    rulings:
      - A commander is a block too.
      - A revealed block shows its name. Strength, fatigue and bonuses stay hidden, though the number of combat cards is open.
      - Hands, discards, movement cards and the fatigue of a move are hidden, so no vedette needs to feign any.
      - In a led game, how often a side is asked tells no secret. It is asked once for each loss, and
        a stack that moves area by area is asked to halt even with no points left.
      - In a led recovery each side that shows a spent block gives one order, with all its cards and
        losses in it. It does so even with no cards, since the size of its hand is a secret.
    corrected: Under fog, a led game no longer tells a secret by how often it asks a side.
    corrected_in: 0.4.0

title: "1806: fatigue, combat cards and fog of war"
rules:
  pieces:
    title: Corps
    text: >
      A corps has at most 8 points of infantry and cavalry together. It leaves the game as soon as
      it has no strength, or more than 8 fatigue.
    numbers:
      most_strength: 8
      most_fatigue: 8

  cards:
    title: The decks
    text: >
      A card such as 1/2 deals one loss and two fatigue.
    rulings:
      - Each side has a deck of its own, refilled from its discards when it runs out.
      - Cards that players draw and type are never checked against nap's deck.
    numbers:
      decks:
        france: {0/0: 6, 0/1: 10, 0/2: 4, 1/0: 6, 1/1: 6, 1/2: 2, 2/0: 2}
        prussia: {0/0: 8, 0/1: 12, 0/2: 5, 1/0: 5, 1/1: 4, 1/2: 1, 2/0: 1}
    stand_ins:
      decks.france: the French deck
      decks.prussia: the Prussian deck

  combat-cards:
    title: Count and draw combat cards, and take the hits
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
      - The cavalry loss is placed first. Any other loss falls on a corps' infantry while it has some.
    doctrine: Odd fatigue goes to the freshest corps and odd losses to the strongest, then in the file's order.
    numbers:
      cards_from_strength: {1: 1, 5: 2}
      tired_above: 4
      tired: -1
      woods: 1
      citadel: 1
      moving_attack: -1

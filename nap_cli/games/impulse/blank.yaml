format: 1
title: A card-driven game
rules: [impulse]

year: 1805
turn: 1
round: 1

powers:                   # a nation that is left out takes no impulses
  france: {cards: 6}
  britain: {cards: 4}
  # austria: {cards: 4, resources: 1}
  # denmark: {cards: 1, proxy: true, pact: france}

# The impulse track at the start of 1805. The hands are invented, and short for a quick turn.
format: 1
title: Nine nations, 1805
rules: [impulse]

year: 1805
turn: 1
round: 1
scheduled: france         # whose impulse is next

powers:                   # nap counts the cards; the players hold them
  france: {cards: 5, resources: 1}
  britain: {cards: 2, resources: 2}
  austria: {cards: 2, resources: 0}
  russia: {cards: 1, resources: 1}
  prussia: {cards: 1, resources: 0}
  spain: {cards: 1, proxy: true, pact: france}    # played by the French player
  ottomans: {cards: 0, proxy: true}               # neutral
  sweden: {cards: 0, proxy: true, pact: britain}
  denmark: {cards: 1, proxy: true}

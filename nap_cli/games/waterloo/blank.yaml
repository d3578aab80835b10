format: 1
title: Waterloo, 1815
rules: [waterloo]
turn: 1
active: france         # delete this line, and nap enforces no order of play
hidden_tracks: false   # true hides each side's cohesion from the other, under --as

# Leave the locations out to keep the map on your table.
# locations:
#   charleroi: {adjacent: [beaumont], across_river: [ligny]}

commanders:
  # napoleon: {army: french, at: charleroi, tactical: 4}

corps:
  # reille: {army: french, at: charleroi, cards: 4, reduced_cards: 2, track: 10, tactical: 3}

format: 1
title: A battle of brigades
rules: [brigade]

year: 1805
turn: 1

# Class each piece before the game: open, rough, built-up, steep, obstacle or difficult.
terrain:
  # mill-wood: rough

brigades:
  # kamensky:
  #   nation: russia
  #   units:
  #     fanagoria: infantry column
  #     dragoons: {troops: cavalry, rate: 12in, in: mill-wood}

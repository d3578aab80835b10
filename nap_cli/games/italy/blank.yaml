format: 1
title: Italy, 1796
rules: [italy]
turn: 1
initiative: france
phase: command    # delete this line, and nap enforces no order of play

# Leave the areas out to keep the map on your table.
# areas:
#   verona: {terrain: town, roads: [caldiero, rivoli], supply: france}

leaders:
  # massena: {nation: france, at: verona, rank: 2, strategic: 3, radius: 2, tactical: 2}

units:
  # rampon: {nation: france, at: verona, formation: massena, infantry: 4}

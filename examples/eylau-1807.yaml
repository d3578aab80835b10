# A board game on hexes, loosely after Eylau, played wholly by a club's own rules. The units and
# their strengths are made up for the example. eylau-1807.sh plays a turn.
format: 1
title: Eylau, 1807
rules: [club]
house_rules: club/hex-and-counter.yaml

counters: {turn: 1}

units:
  augereau: {side: french, full: 6}
  saint-hilaire: {name: Saint-Hilaire, side: french, full: 5}
  murat: {side: french, arm: cavalry, full: 8}
  senarmont: {name: Sénarmont, side: french, arm: artillery, full: 2}
  sacken: {side: russian, full: 6}
  ostermann: {side: russian, full: 5}
  pahlen: {side: russian, arm: cavalry, full: 3, steps: 1}
  battery: {name: The grand battery, side: russian, arm: artillery, full: 3}

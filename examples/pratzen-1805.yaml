# Three brigades round a steep ridge, loosely after Austerlitz. The units and the ground are made
# up for the example. pratzen-1805.sh plays a turn.
format: 1
title: The Pratzen heights, 1805
rules: [brigade]

year: 1805
turn: 1

# Each piece is classed before the game. Anything else is open.
terrain:
  heights: steep
  pratze: built-up
  vineyard: rough
  goldbach: obstacle
  ponds: difficult

brigades:
  thiebault:
    nation: france
    units:
      ligne-14: infantry column # a few words are enough
      ligne-36: infantry line
      voltigeurs: skirmishers open order
      dragoons: {troops: cavalry, rate: 12in} # your own rate replaces the stand-in
      battery: artillery limbered
  kamensky:
    nation: russia
    excellent_brigadier: true
    units:
      fanagoria: {troops: infantry, formation: line, in: heights}
      ryazhsk: {troops: infantry, formation: column, on_the_move: true}
      cossacks: {troops: cossacks, in: vineyard}
  jurczik:
    nation: austria
    units:
      salzburg: {troops: infantry, formation: column, in: pratze}
      kerpen: infantry column recruits

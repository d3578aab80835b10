format: 1
title: A game without cards
rules: [cardless]

year: 1805
phase: spring             # auction, spring, summer, autumn or winter

powers:                   # in the order of the turn track
  france: {}
  austria: {}
  # prussia: {sols: 10, politics: 2, barracks: [infantry], allies: [austria]}

provinces: {}
  # bavaria: {garrison: austria, adjacent: [tyrol]}
  # adriatic: {sea: true, adjacent: [venetia]}

armies: {}
  # danube: {power: austria, at: bavaria, commander: Charles, units: [infantry, special-cavalry]}

navy: {}
  # trieste-fleet: {power: austria, at: adriatic}

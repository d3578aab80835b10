# Three powers between the Rhine and the Adriatic. The map and the forces are invented.
format: 1
title: The Danube without cards, 1809
rules: [cardless]

year: 1809
phase: auction            # then spring, summer, autumn and winter
turn_track: [austria, france, britain]    # last year's, until the auction

# The war was over within the year. The provinces along the Danube and the Alps decide it.
victory:
  stand_in: true
  last_turn: 1809
  start: {austria: 5, britain: 1}
  objectives: {bavaria: 4, tyrol: 3, bohemia: 2, carinthia: 2, venetia: 2, ionian-sea: 2, adriatic: 2}
  per_loss: 1

powers:
  france: {sols: 18, politics: 2, barracks: [infantry, infantry, cavalry]}
  austria: {sols: 14, politics: 3, barracks: [infantry, artillery], allies: [britain]}
  britain: {sols: 12, politics: 1, barracks: [infantry]}

provinces:                # a border needs naming on one side only
  alsace: {garrison: france, adjacent: [swabia]}
  swabia: {adjacent: [bavaria, tyrol]}
  bavaria: {adjacent: [bohemia, vienna, tyrol]}
  bohemia: {adjacent: [vienna]}
  vienna: {garrison: austria, adjacent: [carinthia]}
  tyrol: {adjacent: [carinthia, lombardy]}
  carinthia: {adjacent: [venetia]}
  lombardy: {garrison: france, adjacent: [venetia, ligurian-sea]}
  venetia: {adjacent: [adriatic]}
  ligurian-sea: {sea: true, adjacent: [ionian-sea]}
  ionian-sea: {sea: true, adjacent: [adriatic]}
  adriatic: {sea: true}

armies:
  rhine:
    power: france
    at: alsace
    commander: Napoleon
    units: [infantry, infantry, special-cavalry, artillery]
  italy:
    power: france
    at: lombardy
    units: [infantry, cavalry]
  danube:
    power: austria
    at: vienna
    commander: Charles
    units: [infantry, special-infantry, cavalry]
  expedition:
    power: britain
    at: bohemia
    units: [infantry, artillery]

navy:                     # one entry for each fleet
  toulon: {power: france, at: ionian-sea}
  genoa: {power: france, at: ionian-sea}
  trieste: {power: austria, at: adriatic}
  malta: {power: britain, at: adriatic}
  sicily: {power: britain, at: ionian-sea}

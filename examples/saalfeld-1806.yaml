# A small action for figures on 4 cm bases, loosely after Saalfeld. The ratings and places are
# made up for the example. saalfeld-1806.sh plays its first two turns.
format: 1
title: Saalfeld, 1806
rules: [battalion]

house_rules:
  battalion.advanced_rules: true # tactics ratings, engineers, and regulars as irregulars

# Positions are optional. `at` is centimetres east and north of the south-west corner, to the
# middle of a unit's front edge; `facing` is degrees clockwise from north.
armies:
  french: # listed first, so it has turn 1
    commander: Lannes
    at: [70, 10]
    brigades:
      suchet: # a brigade goes by its subcommander
        vigour: +1
        tactics: good
        at: [50, 20]
        units:
          legere-17: {name: 17e Légère, is: valiant infantry, at: [30, 36], facing: 0}
          ligne-34: {name: 34e Ligne, is: large infantry, formation: column, at: [56, 40], facing: 0}
          foot-guns: {is: artillery, at: [72, 34], facing: 0}
    units: # independent units answer to the commander alone
      hussars: {is: valiant pursuit cavalry, at: [100, 36], facing: 0}
      lancers: {is: valiant experienced guard shock lancers, arrives: 3}
  prussians:
    commander: Prince Louis
    at: [60, 100]
    brigades:
      bevilaqua:
        vigour: -1
        at: [50, 80]
        units:
          xavier: {is: shaky amateur infantry, at: [56, 60], facing: 180, disruption: 1}
          muffling: {name: Müffling, is: reliable infantry, at: [30, 62], facing: 180}
          jagers: {name: Jägers, is: irregular infantry, at: [120, 70], facing: 200}
    units:
      saxon-horse: reliable shock cavalry # a description is all that a unit needs

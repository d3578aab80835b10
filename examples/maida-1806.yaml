# Two brigades meet on an open plain, loosely after Maida. The units and the ground are made up for
# the example. The brigade rules move them, and a club's file adds fire, morale and melee.
# maida-1806.sh plays a turn.
format: 1
title: Maida, 1806
rules: [brigade, club]
house_rules: club/brigade-combat.yaml

year: 1806
turn: 1

terrain:
  scrub: rough
  lamato: obstacle

brigades:
  compere:
    nation: france
    units:
      legere-1: {name: 1er Léger, formation: column, figures: 24, quality: veteran}
      ligne-42: {name: 42e Ligne, formation: column, figures: 20}
      chasseurs: {troops: cavalry, figures: 8}
  kempt:
    nation: britain
    units:
      light-battalion: {figures: 20, quality: veteran}
      highlanders: {figures: 20, quality: raw}
      corsicans: {troops: skirmishers, formation: open-order, in: scrub, figures: 8}
      guns: {troops: artillery, figures: 12}

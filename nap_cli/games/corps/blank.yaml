format: 1
title: A campaign of 1806
rules: [corps]
turn: 1
# fog_of_war: true                # then each player adds --as france or --as prussia
# deploying: [france, prussia]    # to start with nap corps setup

# A connection needs naming on one side only.
# areas:
#   jena: {woods: true, adjacent: [weimar]}
#   weimar: {citadel: true, control: prussia, victory: true}

commanders:
  # napoleon: {nation: france, at: jena, bonus: 1}

corps:
  # lannes: {nation: france, at: jena, infantry: 6, cavalry: 1, fatigue: 2, bonus: 1}

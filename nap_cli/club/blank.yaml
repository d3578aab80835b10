format: 1
title: A game of our own
rules: [club]
house_rules: club.yaml # the pieces' fields, and the procedures

units:
  blue: {figures: 16}
  red: {figures: 12, grade: veteran}

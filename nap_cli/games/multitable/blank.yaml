format: 1
title: One battle on three tables
rules: [multitable]

# The tables, from west to east. An objective is held by allies, french or none.
boards:
  west:
    objectives: {west-1: none, west-2: none, west-3: none}
  centre:
    objectives: {centre-1: none, centre-2: none, centre-3: none}
  east:
    objectives: {east-1: none, east-2: none, east-3: none}

corps:
  # yorck: {side: allies, table: west}
  # guard: {side: allies, reserve: true}

divisions:
  # horn: {corps: yorck, arm: infantry, morale: 12, sector: sw, orders: Hold the village}
  # yermolov: {corps: guard, morale: 14, table: centre, sector: se}

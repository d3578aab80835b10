# A club's battle on three tables, with an umpire at each. The forces and the ground are made up
# for the example. three-tables.sh plays it from 09:00 until the first reserves are on.
format: 1
title: Three tables, 9 December
rules: [multitable]

# From west to east. Each keeps its own round, from which nap works out its clock.
boards:
  west:
    round: 1
    objectives: {mill: allies, chapel: none, quarry: french}
  centre:
    round: 1
    objectives: {redoubt: allies, ford: none, manor: french}
  east:
    round: 1
    objectives: {inn: allies, bridge: none, windmill: french}

corps:
  yorck: {side: allies, table: west}
  sacken: {side: allies, table: centre}
  kleist: {side: allies, table: east}
  russian-guard: {side: allies, reserve: true}
  ney: {side: french, table: west}
  marmont: {side: french, table: centre}
  bertrand: {side: french, table: east}
  young-guard: {side: french, reserve: true}

# A division stands on its corps' table unless it names another. Sectors are nw, ne, sw and se.
divisions:
  horn: {corps: yorck, morale: 12, sector: sw, orders: Hold the mill}
  jurgass: {corps: yorck, arm: cavalry, morale: 6, sector: se, orders: Cover the right}
  lieven: {corps: sacken, morale: 14, sector: sw, orders: Defend the redoubt}
  zieten: {corps: kleist, morale: 12, sector: se, orders: Take the bridge}
  yermolov: {corps: russian-guard, morale: 14, table: centre, sector: sw}
  depreradovich: {corps: russian-guard, arm: cavalry, morale: 8, table: east, sector: sw}
  souham: {corps: ney, morale: 12, sector: nw, orders: Take the chapel}
  compans: {corps: marmont, morale: 14, sector: ne, orders: Force the ford}
  morand: {corps: bertrand, morale: 12, sector: nw, orders: Hold the windmill}
  briche: {corps: bertrand, arm: cavalry, morale: 6, sector: ne, orders: Screen the bridge}
  barrois: {corps: young-guard, morale: 14, table: centre, sector: ne}
  ornano: {corps: young-guard, arm: cavalry, morale: 8, table: west, sector: ne}

"""The campaign's doctrine: a plan for the side, made once a turn.

`situation`, `stakes` and `survey` read the map, and `races` says who can be at each place first.
`outlook` adds those up for any halts of the side's `columns`, and `marches` finds the best halts.
`rallying` draws troops that no race needs to the front, `orders` and `fleets` give the orders, and
`purchases` spends. The weights in these modules are doctrine's judgement, and no part of the rules.
"""

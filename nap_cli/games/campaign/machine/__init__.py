"""The campaign's doctrine: a plan for the side, worked out from the game alone.

`survey` values places, `missions` says what to do and with whom, `marches` and `fleets` turn that
into orders, and `purchases` pays for what was lacking. `plan` joins them. The weights in these
modules are doctrine's judgement, in points of the score, and no part of the rules.
"""

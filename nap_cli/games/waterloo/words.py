"""How a game of 1815 is told."""

from nap_cli.engine.words import Words, numbered_turn

WORDS = Words(
    {
        "turn": "Turn {to} begins",
        "active": "It is the move of {to}",
        "active-": "",
        "fought": "",
        "corps.arrives-": "{name} arrives",
        "commanders.arrives-": "{name} arrives",
        "corps-": "{name} is eliminated",
        "commanders-": "{name} is lost",
        "corps.moves": "",
        "commanders.moves": "",
        "corps.tried_reinforcing": "",
    },
    turn=numbered_turn,
    battles=("waterloo.combat",),
)

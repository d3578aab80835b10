"""How a game of 1806 is told."""

from nap_cli.engine.words import EVERY_NOTE, NO_NOTE, Words, numbered_turn
from nap_cli.games.corps.blocks import block_name

WORDS = Words(
    {
        "turn": "Turn {to} begins",
        "deploying": "Still to deploy: {to}",
        "deploying-": "All have deployed",
        "rested": "",
        "block_numbers": "",
        "retreat_axes": "",
        "combat": "",
        "corps.arrives-": "{name} arrives",
        "commanders.arrives-": "{name} arrives",
        "vedettes.arrives-": "{name} arrives",
        "corps-": "{name} is eliminated",
        "commanders-": "{name} is lost",
        "blocks+": "seen in {at}",
        "blocks-": "gone from {at}",
        "corps.infantry": "{from} → {to} infantry",
        "corps.cavalry": "{from} → {to} cavalry",
        "areas.control": "now held by {to}",
        "cards+": "",
        "cards.discards": "",
        "cards.hand": "hand now {to}",
        "cards.hand-": "hand now empty",
        "victory_points": "{key} now has {to} victory point{s}",
        "corps.fatigue": "fatigue {from} → {to}",
        "vedettes+": "placed in {at}",
        "vedettes-": "{name} is removed",
        "areas.control-": "held by nobody",
        "cards-": "",
    },
    turn=numbered_turn,
    news=dict.fromkeys(("corps.move", "corps.draw", "corps.setup"), ""),
    battles=("corps.combat", "corps.combat-cards"),
    in_battle=lambda game: game.combat is not None,
    routine=("deploying", "spent"),
    marches=("corps.move",),
    briefs={
        "corps.setup": NO_NOTE,
        "corps.draw": NO_NOTE,
        "corps.move": EVERY_NOTE,
        "corps.combat": EVERY_NOTE,
    },
    names=lambda game: {key: block_name(key) for key in game.blocks},
)

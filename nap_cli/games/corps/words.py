"""How a game of 1806 is told."""

from nap_cli.engine.words import Words, numbered_turn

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
        "blocks+": "An enemy block is seen in {at}",
        "blocks-": "The block in {at} is gone",
        "corps.infantry": "{from} → {to} infantry",
        "corps.cavalry": "{from} → {to} cavalry",
        "areas.control": "now held by {to}",
        "cards+": "",
        "cards.discards": "",
        "cards.hand": "hand now {to}",
        "cards.hand-": "hand now empty",
    },
    turn=numbered_turn,
    battles=("corps.combat", "corps.combat-cards"),
    in_battle=lambda game: game.combat is not None,
)

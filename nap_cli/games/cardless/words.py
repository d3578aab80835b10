"""How a cardless game is told."""

from nap_cli.engine.words import Words

WORDS = Words(
    {
        "year": "The year is now {to}",
        "phase": "The {to} phase begins",
        "to_act": "Next to act: {to}",
        "to_act-": "",
        "passes": "",
        "upkeep_paid": "",
        "armies.arrives-": "{name} arrives",
        "navy.arrives-": "{name} arrives",
        "armies-": "{name} is no more",
        "navy-": "{name} is sunk",
        "declared+": "A battle is declared in {name}",
        "declared-": "The battle in {name} is settled",
        "provinces.garrison": "garrisoned by {to}",
        "provinces.garrison-": "loses its garrison",
    },
    turn=lambda game: str(game.year),
    battles=("cardless.battle", "cardless.sea-battle"),
)

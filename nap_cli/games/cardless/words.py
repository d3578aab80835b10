"""How a cardless game is told."""

from nap_cli.engine.words import ALL_BUT_LAST, Words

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
        "turn_track": "The turn track is now {to}",
        "powers.sols": "sols {from} → {to}",
        "powers.politics": "political points {from} → {to}",
        "powers.barracks": "its barracks now hold {to}",
        "powers.barracks-": "its barracks are now empty",
        "powers.allies": "allied with {to}",
        "powers.allies-": "has no allies now",
        "armies+": "{name} takes the field in {at}",
        "navy+": "{name} is launched in {at}",
        "armies.units": "{change}",
        "armies.commander": "now led by {to}",
        "armies.commander-": "without {from}",
    },
    turn=lambda game: str(game.year),
    battles=("cardless.battle", "cardless.sea-battle"),
    routine=("to_act",),
    marches=("cardless.act",),
    briefs={"cardless.act": ALL_BUT_LAST},
)

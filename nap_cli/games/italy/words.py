"""How a game of 1796 is told."""

from nap_cli.engine.words import NO_NOTE, Words, numbered_turn

WORDS = Words(
    {
        "turn": "Turn {to} begins",
        "phase": "The {to} phase begins",
        "active": "It is the move of {to}",
        "active-": "",
        "initiative": "The initiative is with {to}",
        "combats": "",
        "units.arrives-": "{name} arrives",
        "leaders.arrives-": "{name} arrives",
        "units-": "{name} is eliminated",
        "leaders-": "{name} is a casualty",
        "units.infantry": "{from} → {to} infantry",
        "units.cavalry": "{from} → {to} cavalry",
        "units.artillery": "{from} → {to} artillery",
        "units.out_of_command-": "back in command",
        "units.tried_guns": "",
        "units.tried_rally": "",
        "leaders.tried_guns": "",
        "units.hits": "hits {from} → {to}",
        "units.out_of_command+": "out of command",
        "areas.destroyed_bridges": "the bridges that are down lead to {to}",
        "areas.destroyed_bridges-": "its bridges are whole",
        "areas.besieged+": "under siege",
        "areas.besieged-": "the siege is raised",
    },
    turn=numbered_turn,
    news=dict.fromkeys(("italy.move", "italy.pass", "italy.end-turn"), ""),
    battles=("italy.combat",),
    routine=("active", "phase", "units.out_of_command"),
    marches=("italy.move", "italy.retreat"),
    briefs={"italy.move": NO_NOTE, "italy.pass": NO_NOTE, "italy.end-turn": NO_NOTE},
)

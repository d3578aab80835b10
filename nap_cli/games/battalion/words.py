"""How a battle of battalions is told."""

from nap_cli.engine.words import Words, numbered_turn

WORDS = Words(
    {
        "sequence.turn": "Turn {to} begins",
        "sequence.side": "It is the turn of {to}",
        "sequence.phase": "The {to} phase begins",
        "sequence.fired": "",
        "sequence.reacted": "",
        "sequence.attacked": "",
        "sequence.moved": "",
        "sequence.halted": "",
        "sequence.recovered": "",
        "sequence.over+": "The battle is over",
        "units.bases": "{from} → {to} bases",
        "units.formation": "now in {to}",
        "units.charging": "charging {to}",
        "units.charging-": "",
        "units.disruption": "disruption {from} → {to}",
        "units.smoke+": "in smoke",
        "units.smoke-": "clear of smoke",
        "units.broken+": "{name} is broken",
        "armies.broken+": "{name} is broken",
        "units.at": "now at {to}",
        "brigades.at": "its brigadier is now at {to}",
        "armies.at": "its commander is now at {to}",
        "units.facing": "now faces {to}",
    },
    turn=lambda game: numbered_turn(game.sequence) if game.sequence else "",
    battles=("battalion.combat",),
)

"""How a battle of battalions is told."""

from nap_cli.engine.words import Words, numbered_turn
from nap_cli.text.english import titled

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
        "sequence.over-": "The battle goes on",
        "sequence+": "Turn {turn} begins, with the {phase} phase of {side}",
        "sequence-": "The battle has not begun",
        "units.is": "now {to}",
        "units.formation-": "back in its usual formation",
        "units.bases+": "now has {to} base{s}",
        "units.bases-": "has its usual bases again",
        "units.facing-": "",
        "units.bases": "{from} → {to} base{s}",
        "units.formation": "now in {to}",
        "units.charging": "charging {to}",
        "units.charging-": "",
        "units.disruption": "disruption {from} → {to}",
        "units.smoke+": "in smoke",
        "units.smoke-": "clear of smoke",
        "units.broken+": "{name} is broken",
        "units.broken-": "no longer broken",
        "armies.broken+": "the army is broken",
        "armies.broken-": "no longer broken",
        "units.at": "now at {to}",
        "units.at-": "off the table",
        "brigades.at": "its brigadier is now at {to}",
        "brigades.at-": "its brigadier is off the table",
        "armies.at": "its commander is now at {to}",
        "armies.at-": "its commander is off the table",
        "units.facing": "now faces {to}°",
        "units.arrives-": "{name} arrives",
    },
    turn=lambda game: numbered_turn(game.sequence) if game.sequence else "",
    battles=("battalion.combat",),
    of_edits={
        "sequence+": "It is now turn {turn}, in the {phase} phase of {side}",
        "sequence.turn": "It is now turn {to}",
        "sequence.phase": "It is now the {to} phase",
    },
    names=lambda game: {
        key: unit.name or titled(key)
        for army in game.armies.values()
        for holder in (army, *army.brigades.values())
        for key, unit in holder.units.items()
    },
)

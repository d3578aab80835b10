"""How a battle of brigades is told."""

from nap_cli.engine.words import Words, numbered_turn

WORDS = Words(
    {
        "turn": "Turn {to} begins",
        "units.formation": "now in {to}",
        "units.in": "now in {to}",
        "units.unformed-": "formed again",
        "units.test_due+": "must test its formation",
        "units.test_due-": "",
        "units.on_the_move-": "halted",
    },
    turn=numbered_turn,
    battles=("brigade.charge",),
)

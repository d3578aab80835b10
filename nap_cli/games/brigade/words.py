"""How a battle of brigades is told."""

from nap_cli.engine.words import Words, numbered_turn

WORDS = Words(
    {
        "turn": "Turn {to} begins",
        "units.formation": "now in {to}",
        "units.formation=open-order": "now in open order",
        "units.formation=limbered": "now limbered",
        "units.in": "now in {to}",
        "units.in-": "now in the open",
        "units.in=open": "now in the open",
        **{f"units.in={one}": "now on {to} ground" for one in ("rough", "steep", "built-up")},
        "units.unformed-": "formed again",
        "units.unformed+": "unformed",
        "units.test_due+": "must test its formation",
        "units.test_due-": "",
        "units.on_the_move-": "halted",
        "units.on_the_move+": "on the move",
        "units.morale": "now {to}",
        "units.failed_line+": "has failed to form line",
        "units.failed_line-": "may try to form line again",
        "units.road+": "on a road",
        "units.road-": "off the road",
        "units.ranks": "now in {to} ranks",
    },
    turn=numbered_turn,
    battles=("brigade.charge",),
)

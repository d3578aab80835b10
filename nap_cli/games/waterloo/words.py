"""How a game of 1815 is told."""

from nap_cli.engine.words import NO_NOTE, Words, numbered_turn
from nap_cli.games.waterloo.state import side_name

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
        "corps.cohesion": "cohesion {from} → {to}",
        "corps.cohesion+": "cohesion down to {to}",
        "corps.cohesion-": "cohesion back to full",
        "hidden_tracks+": "Each side's cohesion is now hidden from the other",
        "hidden_tracks-": "Each side's cohesion is now in the open",
        "locations.across_river+": "now across a river from {items}",
        "locations.across_river-": "no longer across a river from {items}",
    },
    turn=numbered_turn,
    news=dict.fromkeys(("waterloo.move", "waterloo.pass", "waterloo.end-turn"), ""),
    battles=("waterloo.combat",),
    routine=("active",),
    marches=("waterloo.move",),
    briefs={"waterloo.move": NO_NOTE, "waterloo.pass": NO_NOTE},
    names=lambda game: {side: side_name(side) for side in game.sides},
    events=("corps-", "commanders-"),
    of_edits={"corps.cohesion+": "cohesion now {to}"},
)

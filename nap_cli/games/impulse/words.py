"""How a game of impulses is told."""

from nap_cli.engine.words import Words

WORDS = Words(
    {
        "year": "The year is now {to}",
        "turn": "Turn {to} begins",
        "round": "Round {to} begins",
        "phase": "The {to} phase begins",
        "scheduled": "Next in order: {to}",
        "last_impulse": "",
        "top_discard": "",
        "impulse+": "An impulse is under way",
        "impulse-": "The impulse is over",
        "impulse.cp": "{to} command point{s} left",
        "powers.cards": "{from} → {to} cards",
        "powers.reserve_used+": "has used its reserve",
        "powers.reserve_used-": "has its reserve again",
        "preempted_by": "The impulse is pre-empted by {to}",
        "preempted_by-": "",
        "loses_impulse": "The next impulse of {to} is lost",
        "loses_impulse-": "",
        "powers.resources": "resources {from} → {to}",
    },
    turn=lambda game: f"{game.year}, turn {game.turn}",
)

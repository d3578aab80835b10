"""How a game of impulses is told."""

from nap_cli.engine.words import Words

WORDS = Words(
    {
        "year": "The year is now {to}",
        "turn": "Turn {to} begins",
        "round": "Round {to} begins",
        "phase": "The {to} phase begins",
        "scheduled": "Next in order: {to}",
        "scheduled-": "",
        "last_impulse": "",
        "top_discard": "",
        "impulse+": "The impulse of {nation} is under way",
        "impulse-": "The impulse is over",
        "impulse.cp": "The impulse has {to} command point{s} left",
        "impulse.nation": "It is the impulse of {to}",
        "impulse.card": "",
        "impulse.plus": "",
        "impulse.final": "",
        "powers.cards": "{from} → {to} card{s}",
        "powers.reserve_used+": "has used its reserve",
        "powers.reserve_used-": "has its reserve again",
        "preempted_by": "The impulse is pre-empted by {to}",
        "preempted_by-": "",
        "loses_impulse": "The next impulse of {to} is lost",
        "loses_impulse-": "",
        "powers.resources": "resources {from} → {to}",
        "powers.pact": "now has a pact with {to}",
        "powers.pact-": "neutral again",
    },
    turn=lambda game: f"{game.year}, turn {game.turn}",
)

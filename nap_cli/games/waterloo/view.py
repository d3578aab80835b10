"""What a side may know when the tracks are hidden: everything but the other's cohesion."""

from attrs import evolve

from nap_cli.games.waterloo.state import Side, WaterlooGame

_SEEN_ON_THE_TABLE = ("cards", "counterattacked", "losses", "eliminated")

OPEN_OUTCOMES = {
    "waterloo.move": ("moves", "cost", "eliminated", "to"),
    "waterloo.reinforce": ("result",),
    "waterloo.combat": (
        "winner",
        "retreat_to",
        *(f"{role}.{field}" for role in ("attacker", "defender") for field in _SEEN_ON_THE_TABLE),
    ),
    "waterloo.pass": ("active",),
    "waterloo.end-turn": ("loss", "affected", "eliminated"),
}


def hides(game: WaterlooGame) -> bool:
    return game.hidden_tracks


def view(game: WaterlooGame, side: Side) -> WaterlooGame:
    corps = {
        key: one if one.side == side else evolve(one, cohesion=None)
        for key, one in game.corps.items()
    }
    play = game.play and game.play.seen_by(side, deciding=side == game.deciding)
    return evolve(game, corps=corps, view_of=side, play=play)

"""The game as one side sees it through the fog of war, or as both do."""

from collections.abc import Mapping
from typing import TypeVar

from attrs import evolve

from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.games.corps.blocks import look_of, numbers
from nap_cli.games.corps.state import CorpsGame, CorpsProgress, Nation, Piece, Rest

P = TypeVar("P", bound=Piece)

_DRAWN = tuple(
    f"{role}.{value}"
    for role in ("attacker", "defender")
    for value in ("cards", "losses", "fatigue")
)
OPEN_OUTCOMES = {
    "corps.combat-cards": (*_DRAWN, "winner", "retreat"),
    "corps.combat": (*_DRAWN, "winner", "retreat", "route", "pursuit", "waiting_for"),
    "corps.move": ("moved", "route", "attacks"),
    "corps.recovery": ("scored", "turn", "waiting_for"),
    "corps.setup": ("waiting_for",),
}


def hides(game: CorpsGame) -> bool:
    return game.fog_of_war


def view(game: CorpsGame, side: Nation) -> CorpsGame:
    return _seen(game, side, _revealed(game))


def tracked(game: CorpsGame, side: Nation) -> CorpsGame:
    """For lists of changes, where a block that is turned over must not seem to come or go."""
    return _seen(game, side, set())


def _seen(game: CorpsGame, side: Nation, shown: set[str]) -> CorpsGame:
    """Names each part that is shown, so that a part added later is hidden."""
    combat = game.combat
    return CorpsGame(
        sides=game.sides,
        turn=game.turn,
        fog_of_war=True,
        view_of=side,
        deploying=game.deploying,
        rested=game.rested,
        victory_points=game.victory_points,
        areas=game.areas,
        commanders=_known(game.commanders, side, shown),
        corps=_known(game.corps, side, shown),
        vedettes=_known(game.vedettes, side, shown),
        blocks={} if game.deploying else _blocks(game, side, shown),
        retreat_axes=game.retreat_axes,
        cards={nation: pile for nation, pile in game.cards.items() if nation == side},
        combat=combat and evolve(combat, fighting=tuple(sorted(combat.fighting))),
        victory=game.victory,
        play=_progress(game, side),
    )


def _progress(game: CorpsGame, side: Nation) -> CorpsProgress | None:
    """The count of the enemy's losses would give away his order of battle."""
    if (play := game.play) is None:
        return None
    play = evolve(
        play,
        inflicted={
            k: n for k, n in play.inflicted.items() if play.result or side not in (k, PUBLIC)
        },
        resting={one: rest if one == side else Rest() for one, rest in play.resting.items()},
    )
    return play.seen_by(side, deciding=side == game.deciding)


def _revealed(game: CorpsGame) -> set[str]:
    if (combat := game.combat) is None:
        return set()
    return {key for key, p in game.pieces.items() if p.at == combat.area or key in combat.fighting}


def _known(section: Mapping[str, P], side: Nation, shown: set[str]) -> dict[str, P]:
    """A block that is turned face up shows its name, but not the order of battle."""
    own = {key: piece for key, piece in section.items() if piece.nation == side}
    return own | {
        key: type(piece)(piece.nation, piece.name, piece.at, piece.spent)
        for key, piece in sorted(section.items())
        if key in shown and key not in own
    }


def _blocks(game: CorpsGame, side: Nation, shown: set[str]) -> dict[str, Piece]:
    face_up = [look_of(piece) for key, piece in game.pieces.items() if key in shown]
    face_down = sorted(
        (number, look)
        for look, row in numbers(game).items()
        for number in row[face_up.count(look) :]
        if look[0] != side
    )
    return {
        f"{nation}-{number}": Piece(nation, at=area, spent=spent)
        for number, (nation, area, spent) in face_down
    }

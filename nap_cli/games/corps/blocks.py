"""The numbers by which the enemy follows blocks about the map.

A number belongs to a place in an area's row of blocks, ready ones first, and never to a piece. It
is handed on by what both sides can see, so it tells nothing of what stands behind it.
"""

from collections import defaultdict
from itertools import count

from attrs import evolve

from nap_cli.games.corps.state import CorpsGame, Nation, Piece

# All that the enemy sees of a block: whose it is, where, and whether it is spent.
Look = tuple[Nation, str, bool]


def look_of(piece: Piece | None) -> Look | None:
    return (piece.nation, piece.at, piece.spent) if piece and piece.at else None


def _alike(game: CorpsGame) -> dict[Look, list[str]]:
    found: dict[Look, list[str]] = defaultdict(list)
    for key, piece in game.pieces.items():
        if look := look_of(piece):
            found[look].append(key)
    return dict(sorted(found.items()))


def numbers(game: CorpsGame) -> dict[Look, list[int]]:
    """Blocks that have no number yet, as after a hand edit, take the lowest that are free."""
    alike = _alike(game)
    taken: set[tuple[Nation, int]] = set()
    found: dict[Look, list[int]] = {}
    for look, pieces in alike.items():
        nation, area, _ = look
        row = dict.fromkeys(game.block_numbers.get(nation, {}).get(area, ()))
        found[look] = [n for n in row if (nation, n) not in taken][: len(pieces)]
        taken.update((nation, n) for n in found[look])
    for look, pieces in alike.items():
        while len(found[look]) < len(pieces):
            found[look].append(next(n for n in count(1) if (look[0], n) not in taken))
            taken.add((look[0], found[look][-1]))
    return found


def renumbered(before: CorpsGame, after: CorpsGame) -> CorpsGame:
    """`after`, with each number gone where a block that looked the same has gone."""
    if not after.fog_of_war or after.view_of or after.deploying:
        return after
    pieces, held = after.pieces, numbers(before)
    handed: list[tuple[Look, int]] = []
    for look, keys in _alike(before).items() if not before.deploying else ():
        now = sorted(filter(None, (look_of(pieces.get(key)) for key in keys)))
        handed += zip(now, sorted(held[look]), strict=False)
    after = _with_rows(after, handed)
    return _with_rows(after, [(look, n) for look, row in numbers(after).items() for n in row])


def _with_rows(game: CorpsGame, numbered: list[tuple[Look, int]]) -> CorpsGame:
    rows: dict[Nation, dict[str, tuple[int, ...]]] = {}
    for (nation, area, _), number in sorted(numbered):
        areas = rows.setdefault(nation, {})
        areas[area] = (*areas.get(area, ()), number)
    return evolve(game, block_numbers=rows)


def block_name(key: str) -> str:
    """What a hidden block is called. Its number must not look like a strength."""
    return f"Block #{key.rpartition('-')[2]}"

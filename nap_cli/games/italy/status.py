"""The status report of a 1796 game."""

from shlex import quote

from nap_cli.engine.order import Order, order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.common.arrivals import still_to_come
from nap_cli.games.italy import queries
from nap_cli.games.italy.procedures import march_to_guns
from nap_cli.games.italy.procedures.rally import can_rally
from nap_cli.games.italy.queries import combats_due, retreats_due
from nap_cli.games.italy.state import ItalyGame, Leader, Nation, Unit
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed, titled


def status(game: ItalyGame, rules: Rulebook) -> Status:
    active = game.moving_side if game.phase not in ("command", "rally") else None
    leaders = [
        (key, one.nation, one.at, one.rank, one.strategic, one.radius, one.tactical, _marks(one))
        for key, one in game.leaders.items()
    ]
    units = [
        (key, unit.nation, unit.at, queries.arms_of(unit), unit.hits, _marks(unit))
        for key, unit in game.units.items()
    ]
    ratings = ("Rank", "Strat.", "Radius", "Tact.")
    fights = combats_due(game, rules)
    return Status(
        lines=[_headline(game, active), *_hints(game, fights, rules)],
        listings=[
            Listing("Leaders", ("Leader", "Nation", "At", *ratings, "State"), leaders),
            Listing("Units", ("Unit", "Nation", "At", "SP", "Hits", "State"), units),
            still_to_come(game.pieces),
        ],
        due=_due(game, fights),
        fields={
            "turn": game.turn,
            "phase": game.phase,
            "active": active,
            "initiative": game.initiative,
            "combats_due": fights,
            "retreats_due": retreats_due(game),
            "out_of_command": [key for key, unit in game.units.items() if unit.out_of_command],
        },
    )


def _headline(game: ItalyGame, active: Nation | None) -> str:
    parts = [f"Turn {game.turn}"]
    if game.phase:
        parts.append(f"{game.phase} phase")
    if active:
        parts.append(f"{titled(active)} moving")
    if game.initiative:
        return f"{', '.join(parts)}. {titled(game.initiative)} has the initiative."
    return f"{', '.join(parts)}."


def _hints(game: ItalyGame, fights: list[str], rules: Rulebook) -> list[str]:
    """Lines that tell what a side may do, but need not."""
    if not game.pieces:
        return [f"No pieces yet: nap add units ID nation={game.sides[0]} at=AREA infantry=4"]
    if game.play:
        return []
    may_move = game.phase in (None, "movement")
    lines = ["To move: nap italy move PIECE... --to AREA"] if may_move else []
    for area in fights:
        if keys := march_to_guns.able_to_try(game, area, rules[march_to_guns.Rules]):
            lines.append(f"To join the combat: nap italy march-to-guns PIECE {quote(area)}")
            lines.append(f"Free to try: {listed(keys)}.")
    return lines


def _marks(piece: Leader | Unit) -> str:
    marks = {"moved": bool(piece.from_), "tried guns": piece.tried_guns}
    if isinstance(piece, Unit):
        marks["garrison"], marks["out of command"] = piece.garrison, piece.out_of_command
    return ", ".join(mark for mark, holds in marks.items() if holds)


def _due(game: ItalyGame, fights: list[str]) -> list[Order]:
    if game.phase == "command":
        return [order("italy.command")]
    required = [order("italy.retreat", area) for area in retreats_due(game)]
    required += [combat for area in fights for combat in _combats(game, area)]
    due = [order("italy.pursuit", area) for area in queries.pursuits_open(game)] + required
    if required:
        return due
    if game.phase in ("movement", "combat"):
        return [*due, order("italy.pass")]
    if game.active and not game.phase:
        due.append(order("italy.pass"))
    return [*due, *(order("italy.rally", key) for key in can_rally(game)), order("italy.end-turn")]


def _combats(game: ItalyGame, area: str) -> list[Order]:
    """The combat here, or one for each possible attacker if the game does not say which."""
    if queries.known_attacker(game, area):
        return [order("italy.combat", area)]
    return [order("italy.combat", area, attacker=one) for one in queries.able_to_attack(game, area)]

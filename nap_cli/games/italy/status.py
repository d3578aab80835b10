"""Where a 1796 game stands."""

from shlex import quote

from nap_cli.engine.status import Listing, Status
from nap_cli.games.italy import queries
from nap_cli.games.italy.procedures import march_to_guns
from nap_cli.games.italy.procedures.rally import can_rally
from nap_cli.games.italy.queries import can_pursue, combats_due, retreats_due
from nap_cli.games.italy.state import ItalyGame, Leader, Unit
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed, titled


def status(game: ItalyGame, rules: Rulebook) -> Status:
    line = f"Turn {game.turn}" + (f", {game.phase} phase" if game.phase else "")
    active = game.moving_side if game.phase not in ("command", "rally") else None
    line += f", {titled(active)} moving." if active else "."
    line += f" {titled(game.initiative)} has the initiative." if game.initiative else ""
    leaders = [
        (key, one.nation, one.at, one.rank, one.strategic, one.radius, one.tactical, _marks(one))
        for key, one in game.leaders.items()
    ]
    units = [
        (key, unit.nation, unit.at, _strength(unit), unit.hits, _marks(unit))
        for key, unit in game.units.items()
    ]
    ratings = ("Rank", "Strat.", "Radius", "Tact.")
    fights = combats_due(game, rules)
    return Status(
        lines=[line, *_open_to_players(game, fights, rules)],
        listings=[
            Listing("Leaders", ("Leader", "Nation", "At", *ratings, "State"), leaders),
            Listing("Units", ("Unit", "Nation", "At", "SP", "Hits", "State"), units),
        ],
        due=[f"nap italy {command}" for command in _due(game, fights)],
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


def _open_to_players(game: ItalyGame, fights: list[str], rules: Rulebook) -> list[str]:
    """What a side may do, but need not."""
    if not game.pieces:
        return ["No pieces yet: nap add units ID nation=france at=AREA infantry=4"]
    may_move = game.phase in (None, "movement")
    lines = ["To move: nap italy move PIECE... --to AREA"] if may_move else []
    for area in fights:
        if keys := march_to_guns.within_earshot(game, area, rules[march_to_guns.Rules]):
            lines.append(f"To join the combat: nap italy march-to-guns PIECE {quote(area)}")
            lines.append(f"Free to try: {listed(keys)}.")
    return lines


def _strength(unit: Unit) -> str:
    arms = {"inf": unit.infantry, "cav": unit.cavalry, "art": unit.artillery}
    return " ".join(f"{points} {arm}" for arm, points in arms.items() if points)


def _marks(piece: Leader | Unit) -> str:
    marks = {"moved": bool(piece.from_), "tried guns": piece.tried_guns}
    if isinstance(piece, Unit):
        marks["garrison"], marks["out of command"] = piece.garrison, piece.out_of_command
    return ", ".join(mark for mark, holds in marks.items() if holds)


def _due(game: ItalyGame, fights: list[str]) -> list[str]:
    if game.phase == "command":
        return ["command"]
    pursuits = [area for area, combat in game.combats.items() if can_pursue(game, area, combat)]
    owed = [f"retreat {quote(area)}" for area in retreats_due(game)]
    owed += [f"combat {quote(area)}{flag}" for area in fights for flag in _attackers(game, area)]
    due = [f"pursuit {quote(area)}" for area in pursuits] + owed
    if owed or game.phase in ("movement", "combat"):
        return due if owed else [*due, "pass"]
    due += ["pass"] if game.active and not game.phase else []
    return [*due, *(f"rally {quote(key)}" for key in can_rally(game)), "end-turn"]


def _attackers(game: ItalyGame, area: str) -> list[str]:
    if queries.known_attacker(game, area):
        return [""]
    return [f" --attacker {nation}" for nation in queries.able_to_attack(game, area)]

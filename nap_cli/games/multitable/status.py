"""The scoreboard: each table's clock, the divisions, morale and the points."""

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource, no_randomness
from nap_cli.engine.order import Order, order
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.status import Listing, Status
from nap_cli.errors import FactError
from nap_cli.games.multitable.procedures import morale, reserve, score, setup
from nap_cli.games.multitable.state import SIDES, MultitableGame
from nap_cli.games.multitable.timetable import Battlefield, Timetable
from nap_cli.rulebook.rulebook import Rulebook


def status(game: MultitableGame, rules: Rulebook) -> Status:
    timetable, over = rules[Timetable], score.is_final(game, rules)
    line, points = _score(game, rules, over)
    boards = {
        key: {
            "round": board.round,
            "clock": timetable.clock(board.round),
            "day": timetable.day_of(board.round),
            "over": timetable.is_past_end(board.round),
            "objectives": board.objectives,
        }
        for key, board in game.boards.items()
    }
    clocks = [
        (
            key,
            board.round,
            "over" if boards[key]["over"] else timetable.when(board.round),
            *([name for name, held in board.objectives.items() if held == side] for side in SIDES),
        )
        for key, board in game.boards.items()
    ]
    states = {key: morale.state_of(game, key, rules) for key in (*SIDES, *game.corps)}
    morale_rows = [
        (key, f"{facts.lost}/{facts.total}", state)
        for key, state in states.items()
        if (facts := morale.morale_facts(game, key))
    ]
    divisions = [
        (key, game.commanding_corps(key), f"{d.lost}/{d.morale or '?'}", _whereabouts(game, key))
        for key, d in game.divisions.items()
    ]
    return Status(
        lines=[line],
        listings=[
            Listing("Tables", ("Table", "Round", "Clock", "Allies hold", "French hold"), clocks),
            Listing("Morale", ("Army or corps", "Lost", "State"), morale_rows),
            Listing("Divisions", ("Division", "Answers to", "Lost", "Where"), divisions),
        ],
        due=[order("multitable.score")] if over else _due(game, rules),
        fields={"multitable": {"boards": boards, "morale": states, "score": points, "over": over}},
    )


def _score(game: MultitableGame, rules: Rulebook, over: bool) -> tuple[str, score.Outcome | None]:
    referee = Referee(rules, DiceSource(no_randomness), PlayerInputs())
    try:
        points = referee.resolve(score.PROCEDURE, score.Facts(**score.standings(game, rules)))
    except FactError as fault:
        return str(fault), None
    verdict = "a draw" if points.result == "draw" else f"{points.result} victory, {points.winner}"
    when = "Final score" if over else "Score so far"
    return f"{when}: allies {points.allies}, French {points.french} ({verdict})", points


def _whereabouts(game: MultitableGame, key: str) -> str:
    division = game.divisions[key]
    if division.broken:
        return "broken"
    if entry := division.entry:
        return (
            f"enters {' '.join(filter(None, (entry.table, entry.sector)))} in round {entry.round}"
        )
    place = " ".join(filter(None, (game.table_of(key), division.sector))) or "unplaced"
    marks = {place: True, "in reserve": game.in_reserve(key), "forced march": division.forced_march}
    return ", ".join(mark for mark, holds in marks.items() if holds)


def _due(game: MultitableGame, rules: Rulebook) -> list[Order]:
    due, timetable = [], rules[Timetable]
    setup_faults = setup.faults_in(setup.Facts(**setup.setup_facts(game)), rules[Battlefield])
    if setup_faults and not setup.has_begun(game):
        due.append(order("multitable.setup"))
    for key in game.divisions:
        release, table = reserve.next_release(game, key, rules), game.table_of(key)
        if release and table and reserve.is_late(game.boards[table].round + 1, release, timetable):
            due.append(order("multitable.reserve", key))
    for table, board in game.boards.items():
        if not timetable.is_past_end(board.round):
            due += [order("multitable.enter", key) for key in game.due_on(table)] or [
                order("multitable.round", table)
            ]
    return due

"""The checks before play."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.multitable.state import HOME_ROW, MultitableGame, Side
from nap_cli.games.multitable.timetable import Battlefield
from nap_cli.records.annotations import Between
from nap_cli.text.english import counted, listed

PerTable = Annotated[tuple[Annotated[int, Between(0, 99)], ...] | None, Between(0, 99)]
Listed = Annotated[tuple[str, ...] | None, Between(0, 999)]


@frozen
class Facts:
    allied_corps: Annotated[PerTable, "Starting corps on each table, as 1,1,1"] = None
    french_corps: Annotated[PerTable, "Starting corps on each table, as 1,1,1"] = None
    objectives: Annotated[PerTable, "Objectives on each table, as 3,3,3"] = None
    unplaced: Annotated[Listed, "Starting corps or divisions with no place recorded"] = None
    over_the_line: Annotated[Listed, "Divisions beyond their side's line"] = None
    without_orders: Annotated[Listed, "Divisions not in reserve that have no orders"] = None
    unassigned: Annotated[Listed, "Reserve divisions with no sector behind their zone"] = None


@frozen
class Outcome:
    ready: bool
    faults: tuple[str, ...]


def faults_in(facts: Facts, rules: Battlefield) -> list[str]:
    counts = (
        ("Allied starting corps", facts.allied_corps, 1),
        ("French starting corps", facts.french_corps, 1),
        ("Objectives", facts.objectives, rules.objectives_per_table),
    )
    lists = {
        "No place is recorded for": facts.unplaced,
        "The allies deploy south and the French north, unlike": facts.over_the_line,
        "There are no orders for": facts.without_orders,
        "No sector behind its side's zone is assigned to": facts.unassigned,
    }
    return [
        *(
            f"{what}: {each} on each of {rules.tables} tables, not {listed(found) or 'none'}."
            for what, found, each in counts
            if found is not None and list(found) != [each] * rules.tables
        ),
        *(f"{fault} {listed(names)}." for fault, names in lists.items() if names),
    ]


def resolve(facts: Facts, rules: Battlefield, referee: Referee) -> Outcome:
    referee.title("Setting up {}", counted(rules.tables, "table"))
    faults = faults_in(facts, rules)
    for fault in faults:
        referee.say("{}", fault)
    if faults:
        referee.say("Not ready: {} to put right.", counted(len(faults), "thing"))
    else:
        referee.say(
            "Ready, given one corps a side on each table, the allies south and the French north, "
            "a place for every division, orders outside the reserve, and a rear sector within it."
        )
    return Outcome(not faults, tuple(faults))


def setup_facts(game: MultitableGame) -> Known:
    def corps_of(side: Side) -> tuple[int, ...]:
        tables = [c.table for c in game.corps.values() if c.side == side and not c.reserve]
        return tuple(tables.count(table) for table in game.west_to_east)

    def at_home(key: str) -> bool:
        sector = game.divisions[key].sector
        return sector == "centre" or str(sector)[0] == HOME_ROW[game.side_of(key)]

    placed = [key for key, d in game.divisions.items() if d.sector and game.table_of(key)]
    reserves = [key for key, d in game.divisions.items() if game.corps[d.corps].reserve]
    starting = [key for key in game.divisions if key not in reserves]
    return {
        "allied_corps": corps_of("allies"),
        "french_corps": corps_of("french"),
        "objectives": tuple(len(game.boards[table].objectives) for table in game.west_to_east),
        "unplaced": (
            *(key for key, corps in game.corps.items() if not (corps.table or corps.reserve)),
            *(key for key in starting if key not in placed),
        ),
        "over_the_line": tuple(key for key in starting if key in placed and not at_home(key)),
        "without_orders": tuple(
            k for k in starting if not (game.divisions[k].orders or "").strip()
        ),
        "unassigned": tuple(
            key
            for key in reserves
            if key not in placed or not at_home(key) or game.divisions[key].sector == "centre"
        ),
    }


def has_begun(game: MultitableGame) -> bool:
    """Whether a table has left its first round, or a division has marched off in it."""
    marched = any(d.entry and d.entry.flank for d in game.divisions.values())
    return marched or any(board.round > 1 for board in game.boards.values())


def gather(scene: Scene[MultitableGame, None]) -> Known:
    if has_begun(scene.game):
        scene.warn("Play has begun, so divisions may since have moved.")
    return setup_facts(scene.game)


PROCEDURE = Procedure(Battlefield.RULE, resolve=resolve, headline="ready", gather=gather)

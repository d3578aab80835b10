"""Naming a reserve division, and when it enters."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.common.yes_no import upheld
from nap_cli.games.multitable.clock import Clock
from nap_cli.games.multitable.procedures.morale import check_undecided
from nap_cli.games.multitable.state import BoardId, DivisionId, Entry, MultitableGame, Sector, Side
from nap_cli.games.multitable.timetable import Timetable, check_in_time
from nap_cli.records.annotations import CONTEXT, FLAG, Between
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed


@frozen
class Facts:
    release: Annotated[Clock | None, "Its hour, 12:30 or 15:00; else the first still open"] = None
    clock: Annotated[Clock | None, "The time of the first day at which it is named"] = None
    crossed: Annotated[int, Between(0, 99), "Sectors between its own and its entry sector"] = 0
    sector: Annotated[Sector | None, "Its entry sector; else the one that it waits in"] = None
    name: Annotated[str, CONTEXT] = "A reserve division"
    taken: Annotated[tuple[Clock, ...], CONTEXT] = ()
    now: Annotated[int, CONTEXT] = 1


@frozen
class Outcome:
    release: Clock
    delay: int
    round: int
    clock: Clock


@frozen
class Release:
    hour: Clock
    named_by: Clock


@frozen
class Rules:
    RULE: ClassVar[str] = "multitable.reserve"
    releases: Mapping[str, Release]
    rounds_per_sector: Annotated[int, Between(0, 9)]


def is_late(round: int, release: Release, timetable: Timetable) -> bool:
    return timetable.day_of(round) > 1 or timetable.clock(round) > release.named_by


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    timetable = referee.rules[Timetable]

    def objections(release: Release) -> list[str]:
        late = timetable.day_of(facts.now) > 1 or (facts.clock or Clock(0)) > release.named_by
        repeated = release.hour in facts.taken
        found = {
            f"The reserve of {release.hour} had to be named by {release.named_by}": late,
            f"Its side has already named the reserve of {release.hour}": repeated,
        }
        return upheld(found, Rules.RULE)

    releases = [r for r in rules.releases.values() if facts.release in (None, r.hour)]
    if not releases:
        hours = listed((release.hour for release in rules.releases.values()), "or")
        raise FactError(f"--release: reserves are released at {hours}, not {facts.release}.")
    release = next((release for release in releases if not objections(release)), releases[-1])
    if objections(release):
        referee.refuse(*(objection for other in releases for objection in objections(other)))
    referee.revise(evolve(facts, release=release.hour))
    referee.title("{} is named for {}", facts.name, release.hour)

    delay = facts.crossed * rules.rounds_per_sector
    enters = referee.tally()
    enters.add(timetable.round_after(release.hour), "The first round after {}", release.hour)
    enters.add(delay, "{} to cross", counted(facts.crossed, "sector"))
    named_in = timetable.round_after(facts.clock) if facts.clock else 1
    enters.at_least(max(facts.now, named_in), "The table has already played on")
    round = enters.close("Round of entry")
    referee.say("It enters in round {}, {}, at a forced march.", round, timetable.when(round))
    return Outcome(release.hour, delay, round, timetable.clock(round))


@frozen
class Names:
    division: Annotated[DivisionId, "the reserve division"]
    table: Annotated[BoardId | None, FLAG, "The table to enter; else the one it waits at"] = None


def hours_taken(game: MultitableGame, side: Side) -> tuple[Clock, ...]:
    return tuple(d.release for d in game.of_side(side).values() if d.release)


def next_release(game: MultitableGame, key: str, rules: Rulebook) -> Release | None:
    """The first for which a waiting division could be named now, on its own table."""
    table, taken = game.table_of(key), hours_taken(game, game.side_of(key))
    if table is None or not game.in_reserve(key) or game.divisions[key].release:
        return None
    round, releases = game.boards[table].round, rules[Rules].releases.values()
    in_time = (release for release in releases if not is_late(round, release, rules[Timetable]))
    return next((release for release in in_time if release.hour not in taken), None)


def sectors_between(game: MultitableGame, start: tuple[str, str], end: tuple[str, str]) -> int:
    """Those crossed from one (table, sector) to another, stepping over sides, not corners."""
    tables = game.west_to_east
    columns = [2 * tables.index(table) + (sector[1] == "e") for table, sector in (start, end)]
    return max(0, abs(columns[0] - columns[1]) + (start[1][0] != end[1][0]) - 1)


def _destination(scene: Scene[MultitableGame, Names]) -> str:
    table = scene.names.table or scene.game.table_of(scene.names.division)
    if table is None:
        raise FactError("The game does not say where it waits. Name its table with --table.")
    return table


def gather(scene: Scene[MultitableGame, Names]) -> Known:
    game, key = scene.game, scene.names.division
    division, name = game.divisions[key], game.name(key)
    if not game.corps[division.corps].reserve:
        raise Refusal(f"{name} is not of the reserve corps (multitable.reserve).")
    if division.release:
        scene.refuse(f"{name} was already named for {division.release} (multitable.reserve).")
    table, waits_at = _destination(scene), game.table_of(key)
    check_in_time(scene, table)
    check_undecided(scene)
    waits_in = None if division.sector == "centre" else division.sector
    sector, now = scene.given.get("sector", waits_in), game.boards[table].round
    crossed: int | Unknown = Unknown(f"The game does not say where {name} waits", decides=True)
    if waits_at and waits_in:
        crossed = sectors_between(game, (waits_at, waits_in), (table, str(sector)))
    elif waits_at == table and not scene.given.keys() & {"sector", "crossed"}:
        crossed = 0  # it enters wherever it waits
    return {
        "clock": scene.rules[Timetable].clock(now),
        "crossed": crossed,
        "sector": sector,
        "name": name,
        "taken": hours_taken(game, game.side_of(key)),
        "now": now,
    }


def apply(scene: Scene[MultitableGame, Names], facts: Facts, outcome: Outcome) -> MultitableGame:
    entry = Entry(_destination(scene), outcome.round, facts.sector)
    return scene.game.with_division(scene.names.division, release=outcome.release, entry=entry)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="round", gather=gather, apply=apply)

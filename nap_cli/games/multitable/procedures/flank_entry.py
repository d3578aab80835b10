"""A division leaves one table for the next."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.common.yes_no import upheld
from nap_cli.games.multitable.procedures.morale import check_undecided
from nap_cli.games.multitable.state import (
    HOME_ROW,
    BoardId,
    DivisionId,
    Entry,
    MultitableGame,
    Round,
    Sector,
)
from nap_cli.games.multitable.timetable import Timetable, check_in_time
from nap_cli.records.annotations import CONTEXT, FLAG, Between


@frozen
class Facts:
    round: Annotated[Round, "The round on the table that it goes to"]
    sector: Annotated[Sector | None, "Its entry sector; else the one level with it"] = None
    name: Annotated[str, CONTEXT] = "A division"
    table: Annotated[str, CONTEXT] = "the next table"


@frozen
class Outcome:
    round: int


@frozen
class Rules:
    RULE: ClassVar[str] = "multitable.flank-entry"
    rounds: Annotated[int, Between(1, 9)]
    clear_of_enemy: Distance


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} marches to {}", facts.name, facts.table)
    enters = referee.tally()
    enters.add(facts.round, "The round on that table")
    enters.add(rules.rounds, "A whole round off the tables, then the next")
    round = enters.close("Round of entry")
    referee.say(
        "Tell the enemy there its entry point{}. No enemy may now move to within {} of that "
        "edge, unless already there.",
        f", in sector {facts.sector}" if facts.sector else "",
        rules.clear_of_enemy,
    )
    referee.say("It enters in round {}.", round)
    return Outcome(round)


@frozen
class Names:
    division: Annotated[DivisionId, "the division that leaves"]
    to: Annotated[BoardId, FLAG, "The table that it goes to"]


def gather(scene: Scene[MultitableGame, Names]) -> Known:
    game, key, to = scene.game, scene.names.division, scene.names.to
    division, name, start = game.divisions[key], game.name(key), game.table_of(key)
    if game.in_reserve(key):
        raise Refusal(f"{name} is still in reserve (multitable.reserve).")
    check_in_time(scene, start)
    check_undecided(scene)
    tables, round = game.west_to_east, game.boards[to].round
    step = tables.index(to) - tables.index(start) if start else None
    row = division.sector[0] if division.sector not in (None, "centre") else None
    edge, word = ("w", "west") if (step or 0) > 0 else ("e", "east")
    level = f"{row or HOME_ROW[game.side_of(key)]}{edge}" if step else None
    sector = scene.given.get("sector", level)
    too_late = scene.rules[Timetable].is_past_end(round + scene.rules[Rules].rounds)
    faults = {
        f"{name} has broken": division.broken,
        f"{name} is already off the tables": division.entry,
        f"The {to} table is not next to the {start} table": step is not None and abs(step) != 1,
        f"It enters by the {word} edge, so not in {sector}": step and str(sector)[1] != edge,
        f"The game on the {to} table will be over before it enters": too_late,
    }
    for fault in upheld(faults, Rules.RULE):
        scene.refuse(fault)
    return {"round": round, "sector": sector, "name": name, "table": name_in(game.boards, to)}


def apply(scene: Scene[MultitableGame, Names], facts: Facts, outcome: Outcome) -> MultitableGame:
    entry = Entry(scene.names.to, outcome.round, facts.sector, flank=True)
    return scene.game.with_division(scene.names.division, entry=entry, table=None, sector=None)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="round", gather=gather, apply=apply)

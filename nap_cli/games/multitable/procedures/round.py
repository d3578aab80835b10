"""One table begins its next round."""

from shlex import quote
from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.multitable.clock import Clock
from nap_cli.games.multitable.procedures import morale, reserve, setup
from nap_cli.games.multitable.state import BoardId, MultitableGame, Round
from nap_cli.games.multitable.timetable import Battlefield, Timetable, check_in_time
from nap_cli.records.annotations import CONTEXT


@frozen
class Facts:
    round: Annotated[Round, "The round that begins; in a game, the table's next"]
    table: Annotated[str, CONTEXT] = "A table"
    arrivals: Annotated[tuple[str, ...], CONTEXT] = ()


@frozen
class Outcome:
    round: int
    clock: Clock
    day: int
    over: bool
    arrivals: tuple[str, ...]


def resolve(facts: Facts, rules: Timetable, referee: Referee) -> Outcome:
    round, clock, over = facts.round, rules.clock(facts.round), rules.is_past_end(facts.round)
    referee.title("{}: round {}", facts.table, round)
    if over:
        referee.say("It is {} on the last day, and the game on this table is over.", clock)
        return Outcome(round, clock, rules.day_of(round), True, ())
    for release in referee.rules[reserve.Rules].releases.values():
        if not reserve.is_late(round, release, rules) and reserve.is_late(
            round + 1, release, rules
        ):
            referee.say("This is the last round to name the reserve of {}.", release.hour)
    for key in facts.arrivals:
        referee.say("A division is due: nap multitable enter {}", quote(key))
    referee.say("It is {}.", rules.when(round))
    return Outcome(round, clock, rules.day_of(round), False, facts.arrivals)


@frozen
class Names:
    table: Annotated[BoardId, "the table"]


def gather(scene: Scene[MultitableGame, Names]) -> Known:
    game, table = scene.game, scene.names.table
    check_in_time(scene, table)
    morale.check_undecided(scene)
    for key in game.due_on(table):
        scene.refuse(f"{game.name(key)} enters in this round: nap multitable enter {quote(key)}")
    facts = setup.Facts(**setup.setup_facts(game))
    if not setup.has_begun(game) and setup.faults_in(facts, scene.rules[Battlefield]):
        scene.warn("The setup is not complete: see nap multitable setup.")
    round = game.boards[table].round + 1
    return {
        "round": round,
        "table": name_in(game.boards, table),
        "arrivals": tuple(game.with_board(table, round=round).due_on(table)),
    }


def apply(scene: Scene[MultitableGame, Names], _: Facts, outcome: Outcome) -> MultitableGame:
    return scene.game.with_board(scene.names.table, round=outcome.round)


PROCEDURE = Procedure(Timetable.RULE, resolve=resolve, headline="clock", gather=gather, apply=apply)

"""The points over all the tables, and who has won."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import asdict, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.multitable.procedures import morale
from nap_cli.games.multitable.state import SIDES, Holder, MultitableGame, Side
from nap_cli.games.multitable.timetable import Battlefield, Timetable
from nap_cli.records.annotations import Between, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted

Worth = Annotated[int, Between(0, 9999)]

_VICTORS = {"allies": "the allies", "french": "the French"}


@frozen
class Standing:
    objectives: Annotated[Count, "The objectives that it holds"] = 0
    infantry_broken: Annotated[Count, "Its own infantry divisions broken"] = 0
    cavalry_broken: Annotated[Count, "Its own cavalry divisions broken"] = 0
    army_broken: Annotated[bool, "Its own army has broken"] = False


@frozen
class Facts:
    allies: Standing = Standing()
    french: Standing = Standing()


@frozen
class Outcome:
    allies: int
    french: int
    result: Literal["draw", "partial", "total"]
    winner: Holder


@frozen
class Rules:
    RULE: ClassVar[str] = "multitable.score"
    objective: Worth
    division: Mapping[Literal["infantry", "cavalry"], Worth]
    partial_from: Annotated[int, Between(1, 9999)]
    total_over: Worth


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    field, held = referee.rules[Battlefield], facts.allies.objectives + facts.french.objectives
    if held > (most := field.tables * field.objectives_per_table):
        raise FactError(f"The sides hold {held} objectives between them, but there are {most}.")
    referee.title("The score over all the tables")
    referee.heading("Allies")
    allies = _points(facts.allies, facts.french, rules, referee)
    referee.heading("French")
    french = _points(facts.french, facts.allies, rules, referee)

    if facts.allies.army_broken != facts.french.army_broken:
        victor: Side = "french" if facts.allies.army_broken else "allies"
        referee.say("A total victory for {}: the enemy's army has broken.", _VICTORS[victor])
        return Outcome(allies, french, "total", victor)
    if facts.allies.army_broken:
        referee.say("Both armies have broken, so the points decide.")
    lead = abs(allies - french)
    if lead < rules.partial_from:
        referee.say("A draw: the difference of {} is under {}.", lead, rules.partial_from)
        return Outcome(allies, french, "draw", "none")
    winner: Side = "allies" if allies > french else "french"
    result: Literal["partial", "total"] = "total" if lead > rules.total_over else "partial"
    referee.say("A {} victory for {}, by {} points.", result, _VICTORS[winner], lead)
    return Outcome(allies, french, result, winner)


def _points(own: Standing, enemy: Standing, rules: Rules, referee: Referee) -> int:
    points = referee.tally()
    points.add(own.objectives * rules.objective, "{} held", counted(own.objectives, "objective"))
    for whose, side, sign in (("enemy", enemy, 1), ("own", own, -1)):
        broken = {"infantry": side.infantry_broken, "cavalry": side.cavalry_broken}
        for arm, worth in rules.division.items():
            divisions = counted(broken[arm], f"{whose} {arm} division")
            points.add(sign * broken[arm] * worth, "{} broken", divisions)
    return points.close("Points")


def standings(game: MultitableGame, rules: Rulebook) -> dict[str, Standing]:
    holders = [holder for board in game.boards.values() for holder in board.objectives.values()]
    found = {}
    for side in SIDES:
        arms = [division.arm for division in game.of_side(side).values() if division.broken]
        broke = morale.state_of(game, side, rules) == "broken"
        found[str(side)] = Standing(
            holders.count(side), arms.count("infantry"), arms.count("cavalry"), broke
        )
    return found


def is_final(game: MultitableGame, rules: Rulebook) -> bool:
    ended = [rules[Timetable].is_past_end(board.round) for board in game.boards.values()]
    return bool(morale.broken_armies(game, rules)) or (bool(ended) and all(ended))


def gather(scene: Scene[MultitableGame, None]) -> Known:
    game = scene.game
    if not is_final(game, scene.rules):
        scene.warn("The game is not over: this is how it stands.")
    known: Known = {side: asdict(found) for side, found in standings(game, scene.rules).items()}
    for side in SIDES:
        if morale.morale_facts(game, side) is None:
            why = f"{morale.ARMIES[side]} lacks morale points, so it is taken to hold"
            known[side]["army_broken"] = Unknown(why)
    return known


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="winner", gather=gather)

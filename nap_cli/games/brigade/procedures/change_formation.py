"""Whether a unit may change formation where it stands, and how long it takes."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.going import unhyphenated
from nap_cli.games.brigade.procedures import recruits
from nap_cli.games.brigade.state import ROUGH, BrigadeGame, Formation, Ground, OneUnit, Troops
from nap_cli.games.common.yes_no import permits
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    to: Annotated[Formation, "The new formation; line deploys artillery"] = "line"
    troops: Annotated[Troops, "What changes formation"] = "infantry"
    terrain: Annotated[Ground, "The ground that it stands in"] = "open"
    recruits: Annotated[bool, "They are recruits, by the optional rule"] = False
    name: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    allowed: bool
    time: int  # as a multiple of the time in the open
    unformed: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "brigade.change-formation"
    time_in_rough: Annotated[int, Between(1, 9)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    name = facts.name or unhyphenated(facts.troops).capitalize()
    referee.title("{}: a change to {} in {} ground", name, unhyphenated(facts.to), facts.terrain)
    rough = facts.terrain in (*ROUGH, "difficult")
    if not permits(referee, list(_objections(facts, rough))):
        return Outcome(False, 0, False)
    time = rules.time_in_rough if rough else 1
    how_long = {1: "the usual time", 2: "twice the usual time"}.get(time, f"{time} times as long")
    referee.say("Yes, and it takes {}.", how_long)
    if facts.recruits and facts.to == "line":
        tried = referee.call(recruits.PROCEDURE, recruits.Facts(), with_umpires=True)
        return Outcome(True, time, tried.unformed)
    return Outcome(True, time, False)


def _objections(facts: Facts, rough: bool) -> Iterator[str]:
    if facts.troops == "artillery" and rough and facts.to != "limbered":
        yield f"Artillery cannot deploy in {facts.terrain} ground (brigade.move)."
    if facts.to == "limbered" and facts.troops not in ("artillery", "battalion-gun"):
        yield "Only guns limber (brigade.change-formation)."


def gather(scene: Scene[BrigadeGame, OneUnit]) -> Known:
    member = scene.game[scene.names.unit]
    unit = member.unit
    to = scene.given.get("to", "line")
    if unit.formation == to:
        scene.refuse(f"{member.name} already has that formation, {to}; --to names another.")
    if to == "line":
        recruits.check_first_try(scene, member)
    return {
        "troops": unit.troops,
        "terrain": scene.game.ground_under(unit),
        "recruits": unit.recruits,
        "name": member.name,
    }


def apply(scene: Scene[BrigadeGame, OneUnit], facts: Facts, outcome: Outcome) -> BrigadeGame:
    if outcome.unformed:
        return scene.game.with_unit(scene.names.unit, failed_line=True)
    if not outcome.allowed:
        return scene.game
    return scene.game.with_unit(scene.names.unit, formation=facts.to)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="unformed", gather=gather, apply=apply)

"""One unit passes through a friend."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.going import unhyphenated
from nap_cli.games.brigade.state import (
    FOOT,
    HORSE,
    BrigadeGame,
    Formation,
    Member,
    Morale,
    Ranks,
    Troops,
    UnitId,
)
from nap_cli.games.common.unit_descriptions import check_different
from nap_cli.games.common.yes_no import permits
from nap_cli.records.annotations import CONTEXT


@frozen
class Facts:
    troops: Annotated[Troops, "What passes through"] = "infantry"
    formation: Annotated[Formation, "Its formation"] = "line"
    ranks: Annotated[Ranks, "How many ranks deep it is"] = 2
    morale: Annotated[Morale, "Whether it is retreating or routing"] = "steady"
    friend: Annotated[Troops | None, "What it passes through; else the same troops"] = None
    friend_formation: Annotated[Formation, "The friend's formation"] = "line"
    friend_ranks: Annotated[Ranks, "How many ranks deep the friend is"] = 2
    friend_morale: Annotated[Morale, "Whether the friend is retreating or routing"] = "steady"
    melee: Annotated[bool, "It passes through to join a melee"] = False
    built_up: Annotated[bool, "The friend holds a built-up area"] = False
    ends_inside: Annotated[bool, "The first half of its move would end inside the friend"] = False
    name: Annotated[str, CONTEXT] = ""
    friend_name: Annotated[str, CONTEXT] = "a friend"


@frozen
class Outcome:
    allowed: bool
    unformed: bool = False
    friend_unformed: bool = False
    test: bool = False
    goes_on: bool = False


@frozen
class Rules:
    RULE: ClassVar[str] = "brigade.interpenetrate"
    most_ranks: Ranks


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    name = facts.name or unhyphenated(facts.troops).capitalize()
    title = "{} through {}, into a melee" if facts.melee else "{} through {}"
    referee.title(title, name, facts.friend_name)
    if facts.melee:
        objections = [
            f"{why} (brigade.interpenetrate)." for why in _objections_to_melee(facts, rules)
        ]
        if not permits(referee, objections):
            return Outcome(False)
        referee.say("Yes, it joins the melee. It is unformed, with no test.")
        return Outcome(True, unformed=True)
    if facts.morale != "steady":
        if facts.ends_inside:
            referee.say("It does not stop inside the friend, but goes on until clear.")
        referee.say("Yes. It is {}, so the friend is unformed.", facts.morale)
        return Outcome(True, friend_unformed=True, goes_on=facts.ends_inside)
    if facts.friend_morale != "steady":
        referee.say("Yes. The friend is {}, so there is no penalty.", facts.friend_morale)
        return Outcome(True)
    referee.say("Yes. Both are steady, so a formation test is due.")
    return Outcome(True, test=True)


def _objections_to_melee(facts: Facts, rules: Rules) -> Iterator[str]:
    if facts.morale != "steady":
        yield f"A {facts.morale} unit joins no melee"
    if facts.troops in FOOT:
        if not facts.built_up:
            yield "Infantry joins a melee only through a friend that holds a built-up area"
    elif facts.troops not in HORSE:
        yield "Only cavalry and infantry join a melee through a friend"
    else:
        if (facts.friend or facts.troops) not in HORSE:
            yield "Cavalry joins a melee only through cavalry"
        if (facts.formation, facts.friend_formation) != ("line", "line"):
            yield "Both must be in line"
        if max(facts.ranks, facts.friend_ranks) > rules.most_ranks:
            yield f"Neither may be more than {rules.most_ranks} ranks deep"


@frozen
class Names:
    unit: Annotated[UnitId, "the unit that moves"]
    friend: Annotated[UnitId, "the friend that it passes through"]


def _unit_facts(member: Member, prefix: str = "") -> Known:
    unit = member.unit
    order = {"formation": unit.formation, "ranks": unit.ranks, "morale": unit.morale}
    return {prefix + key: value for key, value in (order | {"name": member.name}).items()}


def gather(scene: Scene[BrigadeGame, Names]) -> Known:
    mover, friend = scene.game[scene.names.unit], scene.game[scene.names.friend]
    check_different(mover.key, friend.key)
    return {
        **_unit_facts(mover),
        **_unit_facts(friend, "friend_"),
        "troops": mover.unit.troops,
        "friend": friend.unit.troops,
        "built_up": scene.game.ground_under(friend.unit) == "built-up",
    }


def apply(scene: Scene[BrigadeGame, Names], _: Facts, outcome: Outcome) -> BrigadeGame:
    game, names = scene.game, scene.names
    if outcome.test:
        return game.with_unit(names.unit, test_due=True)
    if outcome.unformed or outcome.friend_unformed:
        return game.with_unit(names.unit if outcome.unformed else names.friend, unformed=True)
    return game


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="allowed", gather=gather, apply=apply)

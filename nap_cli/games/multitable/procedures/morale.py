"""When a corps is demoralised, and when an army breaks."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.multitable.state import SIDES, MultitableGame, Side
from nap_cli.records.annotations import CONTEXT, Between, Refers
from nap_cli.rulebook.rulebook import Rulebook

Level = Literal["corps", "army"]
State = Literal["holds", "demoralised", "broken"]

ARMIES = {"allies": "The allied army", "french": "The French army"}


@frozen
class Facts:
    total: Annotated[int, Between(1, 999_999), "Its morale points at the start"]
    lost: Annotated[int, Between(0, 999_999), "The morale points that it has lost"] = 0
    level: Annotated[Level, "A corps, or the whole army"] = "corps"
    awaiting_reserves: Annotated[bool, "None of the army's reserve has entered"] = False
    name: Annotated[str, CONTEXT] = ""

    def __attrs_post_init__(self) -> None:
        if self.lost > self.total:
            raise ValueError(f"It cannot have lost {self.lost} of {self.total} morale points.")


@frozen
class Outcome:
    state: State
    fails_at: int


@frozen
class Rules:
    RULE: ClassVar[str] = "multitable.morale"
    fails_at: Mapping[Level, Annotated[Fraction, Between(0, 1)]]


def morale_outcome(facts: Facts, rules: Rules) -> Outcome:
    limit = ceil(facts.total * rules.fails_at[facts.level])
    if facts.lost < limit or (facts.level == "army" and facts.awaiting_reserves):
        return Outcome("holds", limit)
    return Outcome("broken" if facts.level == "army" else "demoralised", limit)


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    outcome, share = morale_outcome(facts, rules), rules.fails_at[facts.level]
    name = facts.name or f"The {facts.level}"
    referee.title("{} has lost {} of {} morale points", name, facts.lost, facts.total)
    if outcome.state == "broken":
        referee.say("That is {} or more. It breaks, and the other side wins.", share)
    elif outcome.state == "demoralised":
        referee.say("That is {} or more. It is demoralised.", share)
    elif facts.lost >= outcome.fails_at:
        referee.say("It holds: an army cannot break until its reserves enter.")
    else:
        referee.say("It holds until it has lost {}, which is {} points.", share, outcome.fails_at)
    return outcome


def known_morale(game: MultitableGame, key: str) -> Known:
    """A corps by its id, or an army by its side."""
    army = key in SIDES
    members = {
        name: division
        for name, division in game.divisions.items()
        if key == (game.side_of(name) if army else division.corps)
    }
    name = ARMIES.get(key) or name_in(game.corps, key)
    reserves = [k for k, division in members.items() if game.corps[division.corps].reserve]
    points = [division.morale or 0 for division in members.values()]
    untracked = Unknown(f"{name} lacks morale points for some of its divisions", decides=True)
    return {
        "total": sum(points) if points and all(points) else untracked,
        "lost": sum(division.lost for division in members.values()),
        "level": "army" if army else "corps",
        "awaiting_reserves": army and bool(reserves) and all(map(game.in_reserve, reserves)),
        "name": name,
    }


def morale_facts(game: MultitableGame, key: str) -> Facts | None:
    known = known_morale(game, key)
    return None if isinstance(known["total"], Unknown) else Facts(**known)


def state_of(game: MultitableGame, key: str, rules: Rulebook) -> State | None:
    facts = morale_facts(game, key)
    return morale_outcome(facts, rules[Rules]).state if facts else None


def broken_armies(game: MultitableGame, rules: Rulebook) -> list[Side]:
    return [side for side in SIDES if state_of(game, side, rules) == "broken"]


def check_undecided(scene: Scene[MultitableGame, Any]) -> None:
    for side in broken_armies(scene.game, scene.rules):
        scene.refuse(f"{ARMIES[side]} has broken, so the game is over (multitable.morale).")


def _formations(game: MultitableGame) -> dict[str, str]:
    return {side: side for side in SIDES} | {key: name_in(game.corps, key) for key in game.corps}


@frozen
class Names:
    force: Annotated[str, Refers(among=_formations), "a corps, or allies or french for an army"]


def gather(scene: Scene[MultitableGame, Names]) -> Known:
    return known_morale(scene.game, scene.names.force)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="state", gather=gather)

"""Britain gives some of its points to another nation."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.economy.treasury import Treasury, with_points
from nap_cli.games.campaign.state.diplomacy import at_war
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing, nation_id
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted, listed, titled

Points = Annotated[int, Between(1, 1_000_000)]


@frozen
class Facts:
    receiver: Annotated[str, "The nation that receives"]
    points: Annotated[Points, "The points given"]
    giver: Annotated[str, "The nation that gives"] = "britain"
    treasury: Annotated[Treasury | None, "The giver's points"] = None
    at_war: Annotated[bool, "The two are at war"] = False
    controlled: Annotated[bool, "A player runs the giver"] = True
    names: Annotated[tuple[str, str] | None, CONTEXT] = None


@frozen
class Outcome:
    points: int
    treasury: int | None


@frozen
class Rules:
    RULE: ClassVar[str] = "economy.subsidy"
    givers: tuple[str, ...]


def refusals(
    facts: Facts, rules: Rules, ids: Sequence[str], names: tuple[str, str]
) -> Iterator[str]:
    """Why the giver may pay the receiver nothing at all. `ids` and `names` are of those two."""
    giver, receiver = names
    if ids[0] not in rules.givers:
        yield f"Only {listed(map(titled, rules.givers))} gives subsidies."
    if ids[0] == ids[1]:
        yield f"{giver} cannot subsidise itself."
    if facts.at_war:
        yield f"{giver} is at war with {receiver}, and pays no enemy."
    if not facts.controlled:
        yield f"{giver} has no player, so it saves its points."


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    ids = [key if facts.names else nation_id(key) for key in (facts.giver, facts.receiver)]
    giver, receiver = facts.names or map(titled, ids)
    referee.title("Subsidy from {} to {}", giver, receiver)
    reasons = list(refusals(facts, rules, ids, (giver, receiver)))
    if facts.treasury is not None and facts.points > facts.treasury:
        debt = f"{giver} has {facts.treasury}, not {facts.points}, and there is no debt."
        raise Refusal("\n".join([*reasons, debt]))
    referee.refuse(*reasons)
    referee.say("{} gives {} {}.", giver, receiver, counted(facts.points, "point"))
    return Outcome(facts.points, None if facts.treasury is None else facts.treasury - facts.points)


@frozen
class Names:
    giver: Annotated[NationId, "the nation that gives"]
    receiver: Annotated[NationId, "the nation that receives"]
    points: Annotated[Points | None, "the points"] = None


def facts_between(game: Campaign, giver: str, receiver: str) -> Known:
    """All the facts of a subsidy but its size."""
    return {
        "giver": giver,
        "receiver": receiver,
        "treasury": game.nations[giver].treasury,
        "at_war": at_war(game, giver, receiver),
        "controlled": game.nations[giver].controlled,
        "names": (name_in(game.nations, giver), name_in(game.nations, receiver)),
    }


def gather(scene: Scene[Campaign, Names]) -> Known:
    check_playing(scene)
    names = scene.names
    known = facts_between(scene.game, names.giver, names.receiver)
    return known | {"points": names.points} if names.points else known


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game = with_points(scene.game, scene.names.giver, -outcome.points)
    return with_points(game, scene.names.receiver, outcome.points)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="points", gather=gather, apply=apply)

"""Whose ratings count, and what becomes of leaders caught without troops."""

from collections.abc import Collection, Iterable
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.graph import steps_from
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields
from nap_cli.games.italy.state import ItalyGame, Nation, Unit
from nap_cli.records.annotations import CONTEXT, Refers

LeaderId = Annotated[str, Refers("leaders")]

LED_BY = "led by {}"
LEADER = Choice(
    "leader", "Which of several leaders of equal rank to use", among=LeaderId, says=LED_BY
)


class RatedLeader(NamedTuple):
    id: str
    name: str
    rating: int


SeniorLeaders = Annotated[
    tuple[RatedLeader, ...], CONTEXT
]  # the senior leaders, the best rated first


def seniors(game: ItalyGame, keys: Collection[str]) -> list[str]:
    """Those of these leaders who have the highest rank."""
    top = min((game.leaders[key].rank for key in keys), default=None)
    return [key for key in keys if game.leaders[key].rank == top]


def commanders_with(game: ItalyGame, unit: Unit) -> list[str]:
    """The leaders in the unit's area who may command it."""
    return [key for key in game.leaders_at(unit.at, unit.nation) if game.may_command(key, unit)]


def leader_facts(
    game: ItalyGame, keys: Collection[str], rating: Literal["strategic", "tactical"]
) -> Known:
    """The facts `leaders` and `rating` for the senior of these leaders. With none it is 0."""
    equals = []
    for key in seniors(game, keys):
        name, value = name_in(game.leaders, key), getattr(game.leaders[key], rating)
        if value is None:
            return {rating: Unknown(f"The game gives {name} no {rating} rating", decides=True)}
        equals.append(RatedLeader(key, name, value))
    equals.sort(key=lambda leader: -leader.rating)
    return {rating: equals[0].rating if equals else 0, "leaders": tuple(equals)}


def choose_leader(
    equals: SeniorLeaders, rating: int, choice: Choice, referee: Referee, owner: str = "owner"
) -> RatedLeader:
    """Have the owner pick among equal leaders, unless a flag has replaced the best `rating`."""
    if not equals or rating != equals[0].rating:
        return RatedLeader("", "Leader", rating)
    options = {leader.id: leader.name for leader in equals}
    # A led game does not stop for a choice that changes nothing.
    is_moot = len(equals) == 1 or (referee.inputs.led and equals[-1].rating == rating)
    if is_moot and not referee.is_given(choice):
        return equals[0]
    key = referee.choose(choice, options, equals[0].id, "Led by:", owner=owner)
    return next(leader for leader in equals if leader.id == key)


@frozen
class OverrunRules:
    RULE: ClassVar[str] = "italy.overrun"
    leaders_escape: bool


@frozen
class Overrun:
    """A leader who is overrun, and where he flees to."""

    leader: str
    to: str | None  # None: off the map
    captured: bool = False
    name: Annotated[str, CONTEXT] = ""
    refuge: Annotated[str, CONTEXT] = ""


def escapes(game: ItalyGame, area: str, nation: Nation) -> tuple[Overrun, ...]:
    """Where the nation's leaders in this area would flee to."""
    if not (keys := game.leaders_at(area, nation)):
        return ()
    friends = game.held_by(nation) - {area}
    in_the_field = {
        one.at for one in game.units.values() if one.nation == nation and not one.garrison
    }
    shut_in = (friends - in_the_field) & game.held_by(game.enemy_of(nation))
    nearest = [near for near in steps_from([area], game.roads()) if near in friends]
    to = min(nearest, key=shut_in.__contains__, default=None)
    refuge = name_in(game.areas, to) if to else ""
    return tuple(Overrun(key, to, False, name_in(game.leaders, key), refuge) for key in keys)


def unguarded_leaders(game: ItalyGame, areas: Iterable[str], nation: Nation) -> tuple[Overrun, ...]:
    """The nation's leaders whom enemy units would overrun on their way through these areas."""
    held = game.held_by(nation)
    empty = [area for area in dict.fromkeys(areas) if area not in held]
    return tuple(leader for area in empty for leader in escapes(game, area, nation))


def overrun(leaders: tuple[Overrun, ...], referee: Referee) -> tuple[Overrun, ...]:
    """Report each overrun leader's flight, or his capture if leaders cannot escape."""
    if leaders and not referee.rules[OverrunRules].leaders_escape:
        leaders = tuple(evolve(leader, to=None, captured=True) for leader in leaders)
    for leader in leaders:
        if leader.captured:
            referee.say("{} is overrun and captured.", leader.name)
        elif leader.to:
            referee.say("{} is overrun, and flees to {}.", leader.name, leader.refuge)
        else:
            referee.say("{} is overrun. Place him with his nearest unit, if any.", leader.name)
    return leaders


def with_overrun(game: ItalyGame, overruns: Iterable[Overrun]) -> ItalyGame:
    """Move the overrun leaders, and remove those who were captured."""
    leaders = game.leaders
    for one in overruns:
        if one.captured:
            leaders = with_entry(leaders, one.leader, None)
        else:
            leaders = with_fields(leaders, one.leader, at=one.to)
    return evolve(game, leaders=leaders)

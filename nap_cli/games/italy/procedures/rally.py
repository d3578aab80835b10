"""The rally: a unit with its leader tries to shed a hit."""

from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.arrivals import require_arrived
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.italy import hits, leaders, queries
from nap_cli.games.italy.leaders import LEADER, SeniorLeaders
from nap_cli.games.italy.state import ItalyGame, Points, Rating
from nap_cli.records.annotations import CONTEXT, Between, Refers


@frozen
class Facts:
    tactical: Annotated[Rating, "Its leader's tactical rating"] = 0
    hits: Annotated[Points, "The unit's cohesion hits"] = 1
    with_leader: Annotated[bool, "A leader who commands it is in its area"] = True
    tried: Annotated[bool, "It has already tried in this turn"] = False
    leaders: SeniorLeaders = ()
    name: Annotated[str, CONTEXT] = "The unit"


@frozen
class Outcome:
    result: Literal["rallied", "failed"]
    hits: int


@frozen
class Roll:
    die: Annotated[int, Between(2, 100)]
    sheds: Points


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.rally"
    roll: Roll


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} tries to rally", facts.name)
    hits.check_not_eliminated(facts.name, facts.hits, referee)
    obstacles = {
        "has no hits": not facts.hits,
        "is not stacked with its formation or army leader": not facts.with_leader,
        "has had its one try of this turn": facts.tried,
    }
    referee.refuse(
        *(f"{facts.name} cannot rally: it {why}." for why in obstacles if obstacles[why])
    )
    leader = leaders.choose_leader(facts.leaders, facts.tactical, LEADER, referee)
    referee.revise(evolve(facts, tactical=leader.rating))
    needed = referee.tally()
    needed.add(leader.rating, "{}, tactical rating", leader.name)
    needed.add_umpires()
    if not referee.at_most(d(rules.roll.die), needed, "rallies"):
        referee.say("It fails.")
        return Outcome("failed", facts.hits)
    left = max(0, facts.hits - rules.roll.sheds)
    referee.say("It rallies: its hits fall from {} to {}.", facts.hits, left)
    return Outcome("rallied", left)


@frozen
class Names:
    unit: Annotated[str, Refers("units"), "the unit that rallies"]


def can_rally(game: ItalyGame) -> list[str]:
    """The units of both sides that may try to rally."""
    return [
        key
        for key, unit in game.units.items()
        if unit.hits and not unit.tried_rally and leaders.commanders_with(game, unit)
    ]


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, unit = scene.game, scene.game.units[scene.names.unit]
    require_arrived(game.units, scene.names.unit)
    queries.check_phase(scene, "rally", "rally")
    known: Known = {
        "hits": unit.hits,
        "tried": unit.tried_rally,
        "name": name_in(game.units, scene.names.unit),
    }
    if not any(leader.nation == unit.nation for leader in game.leaders.values()):
        return known | {"tactical": Unknown("The game lists no leader of its side", decides=True)}
    commanders = leaders.commanders_with(game, unit)
    return (
        known
        | {"with_leader": bool(commanders)}
        | leaders.leader_facts(game, commanders, "tactical")
    )


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    return with_pieces(scene.game, [scene.names.unit], hits=outcome.hits, tried_rally=True)


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[LEADER], headline="result", gather=gather, apply=apply
)

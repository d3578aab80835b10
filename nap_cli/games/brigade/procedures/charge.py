"""Whether the ground allows a charge, and what it does to one."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.brigade.going import Going, Mover, going, unhyphenated
from nap_cli.games.brigade.going import Rules as Movement
from nap_cli.games.brigade.procedures import move
from nap_cli.games.brigade.routes import Leg, Route
from nap_cli.games.brigade.state import (
    FOOT,
    HORSE,
    ROUGH,
    BrigadeGame,
    Formation,
    Ground,
    GroundClass,
    Troops,
    UnitId,
)
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.unit_descriptions import check_different
from nap_cli.games.common.yes_no import permits
from nap_cli.records.annotations import CONTEXT, EMPTY, Between
from nap_cli.text.matching import slug


@frozen
class Facts:
    troops: Annotated[Troops, "What charges"] = "infantry"
    from_: Annotated[Ground | None, "Its ground; else the route's first, or open"] = None
    into: Annotated[Ground | None, "Its target's ground; else the route's last, or open"] = None
    target: Annotated[Troops, "What it charges"] = "infantry"
    uphill: Annotated[bool | None, "The target is above it; assumed onto a steep slope"] = None
    formation: Annotated[Formation, "Its formation"] = "line"
    rate: move.Rate = None
    route: Annotated[Route | None, 'The way to the target, as "12cm open, 3cm wall"'] = None
    name: Annotated[str, CONTEXT] = ""
    target_name: Annotated[str, CONTEXT] = ""
    pieces: Annotated[Mapping[str, GroundClass], CONTEXT] = EMPTY


@frozen
class Outcome:
    allowed: bool
    distance: Fraction = Fraction(0)  # its reach, or with a route, how far it gets
    unit: str = "cm"
    charge_bonus: bool = False
    defender_morale: int = 0
    test: bool = False


@frozen
class Rules:
    RULE: ClassVar[str] = "brigade.charge"
    defending_slope: Annotated[int, Between(-9, 9)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    charger = facts.name or unhyphenated(facts.troops).capitalize()
    target = facts.target_name or unhyphenated(facts.target)
    crossed = _ground_crossed(facts)
    start, end = crossed[0], crossed[-1]
    referee.revise(evolve(facts, from_=start, into=end))
    referee.title("Charge: {} ({}) at {} ({})", charger, start, target, end)
    if not permits(
        referee, [f"{why} (brigade.charge)." for why in _objections(facts, crossed, referee)]
    ):
        return Outcome(False)

    route = facts.route or Route((Leg(None, start),))
    pieces = facts.pieces if facts.route else EMPTY
    way = move.Facts(
        facts.troops, formation=facts.formation, rate=facts.rate, route=route, pieces=pieces
    )
    with referee.folded():
        reach = referee.call(move.PROCEDURE, way)
    far = f"{Distance(reach.distance, reach.unit)}"
    if not permits(referee, [] if reach.arrives else [f"It falls short, after {far}."]):
        return Outcome(False, reach.distance, reach.unit)

    climbs = end == "steep" and start != "steep"
    uphill = climbs if facts.uphill is None else facts.uphill
    no_impetus = facts.troops in HORSE and any(ground in ROUGH for ground in crossed)
    foot_uphill = uphill and facts.troops in FOOT
    if no_impetus:
        referee.say("In rough ground it has no bonus for impetus.")
    if foot_uphill:
        referee.say("Infantry charging uphill has no charge bonus.")
    morale = 0
    if uphill and "steep" in (start, end) and facts.target in FOOT:
        morale = rules.defending_slope
        referee.say("Infantry defending the slope from above has {:+} morale.", morale)
    if not facts.route and start != end:
        referee.warn("Its reach changes with the ground: give the way to the target with --route.")
    test = any(_going(facts, ground, referee).test for ground in crossed)
    referee.say(
        "Yes, it may charge {}{}{}.{}",
        "" if facts.route else "up to ",
        far,
        "" if facts.route else f" over {start} ground",
        (" A formation test is due first." if test else ""),
    )
    return Outcome(True, reach.distance, reach.unit, not (no_impetus or foot_uphill), morale, test)


def _ground_crossed(facts: Facts) -> list[GroundClass]:
    """The charger's ground, each leg's, and the target's. A road counts as open."""
    legs = facts.route.legs if facts.route else ()
    classed = [(leg.road, move.ground_of(leg, facts.pieces)[1]) for leg in legs]
    between: list[GroundClass] = ["open" if road else ground for road, ground in classed]
    if legs and legs[-1].length is None:
        raise FactError("--route: give every leg a length, as far as the target.")
    ends = between or ["open"]
    return [facts.from_ or ends[0], *between, facts.into or ends[-1]]


def _going(facts: Facts, ground: GroundClass, referee: Referee) -> Going:
    return going(Mover(facts.troops, facts.formation), ground, False, referee.rules[Movement])


def _objections(facts: Facts, crossed: list[GroundClass], referee: Referee) -> Iterator[str]:
    troops = unhyphenated(facts.troops).capitalize()
    if facts.troops in ("artillery", "battalion-gun", "general"):
        yield "Guns and generals do not charge by themselves"
        return
    ways = ["from", *["through"] * (len(crossed) - 2), "into"]
    for way, ground in dict.fromkeys(zip(ways, crossed, strict=True)):
        if way == "through" and ground in (crossed[0], crossed[-1]):
            continue
        rough = facts.troops == "cavalry" and ground in ROUGH
        streets = facts.troops in HORSE and ground == "built-up"
        if rough or streets or not _going(facts, ground, referee).pace:
            yield f"{troops} cannot charge {way} {ground} ground"


@frozen
class Names:
    unit: Annotated[UnitId, "the unit that charges"]
    enemy: Annotated[UnitId, "the unit that it charges"]


def gather(scene: Scene[BrigadeGame, Names]) -> Known:
    game = scene.game
    charger, target = game[scene.names.unit], game[scene.names.enemy]
    check_different(charger.key, target.key)
    own, other = (game.brigades[member.brigade].nation for member in (charger, target))
    if charger.brigade == target.brigade or (own and other and slug(own) == slug(other)):
        scene.refuse(f"{charger.name} and {target.name} are friends (brigade.charge).")
    if charger.unit.morale != "steady":
        scene.refuse(f"{charger.name} is {charger.unit.morale} (brigade.charge).")
    return {
        "troops": charger.unit.troops,
        "from": game.effective_ground(charger.unit),
        "into": game.effective_ground(target.unit),
        "target": target.unit.troops,
        "formation": charger.unit.formation,
        "rate": charger.unit.rate,
        "name": charger.name,
        "target_name": target.name,
        "pieces": game.terrain,
    }


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="allowed", gather=gather)

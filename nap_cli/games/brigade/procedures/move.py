"""How far a unit gets over one kind of ground, or along a route over several."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Annotated, Any, NamedTuple, cast

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.brigade.going import FULL, Going, Mover, Rules, going, unhyphenated
from nap_cli.games.brigade.routes import Leg, Route
from nap_cli.games.brigade.state import (
    BrigadeGame,
    Formation,
    Ground,
    GroundClass,
    Member,
    Morale,
    OneUnit,
    Troops,
    ground_called,
)
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.scale import converted, with_conversion
from nap_cli.games.common.yes_no import permits
from nap_cli.records.annotations import CONTEXT, EMPTY

Rate = Annotated[Distance | None, "Its move in the open; else a stand-in"]


@frozen
class Facts:
    troops: Annotated[Troops, "What moves"] = "infantry"
    terrain: Annotated[Ground | None, "The class of ground, if all one; else open"] = None
    formation: Annotated[Formation, "Its formation"] = "line"
    morale: Annotated[Morale, "Whether it is retreating or routing"] = "steady"
    road: Annotated[bool | None, "It keeps to a road all the way"] = None
    rate: Rate = None
    route: Annotated[Route | None, 'Mixed ground or named pieces: "10cm open, then rough"'] = None
    depth: Annotated[Distance | None, "Its depth: it is slowed until its rear is clear"] = None
    name: Annotated[str, CONTEXT] = ""
    leaves: Annotated[Leg | None, CONTEXT] = None  # where its rear still is as its front sets out
    pieces: Annotated[Mapping[str, GroundClass], CONTEXT] = EMPTY


@frozen
class Outcome:
    allowed: bool
    distance: Fraction  # in `unit`, which is the rate's
    unformed: bool
    test: bool
    unit: str
    arrives: bool = False  # it covers every length that the route states
    ends_in: str | None = None
    on_road: bool = False


class Stretch(NamedTuple):
    """Where the unit's front is while some part of it is on one leg."""

    start: Fraction
    end: Fraction | None
    place: str
    road: bool
    going: Going


class Step(NamedTuple):
    length: Fraction
    on: Stretch  # the slowest ground that any part of the unit is in
    trailing: bool  # only its rear is still there


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    rate = facts.rate or rules.rates[facts.troops]
    unit = rate.unit or "cm"
    mover = facts.name or _unit_description(facts.troops, facts.formation)
    referee.title("{}: a move of {} in the open", mover, rate)
    if facts.route and facts.terrain not in (None, "open"):
        raise FactError("Give --terrain for one kind of ground or --route for several, not both.")
    if not facts.route:
        referee.revise(evolve(facts, terrain=facts.terrain or "open", road=bool(facts.road)))
    route = facts.route or Route((Leg(None, facts.terrain or "open"),))
    stretches, goal = _stretches(facts, route, unit, rules, referee)
    if not stretches[0].going.pace and not permits(referee, [_as_refusal(stretches[0].going.why)]):
        return Outcome(False, Fraction(0), False, False, unit)

    stop = goal if route.legs[-1].length else None
    steps, entered, barred = _walk(stretches, rate.amount, stop, referee)
    for (on, trailing), run in groupby(steps, lambda step: (step.on, step.trailing)):
        _report(
            Distance(sum((step.length for step in run), Fraction(0)), unit), on, trailing, referee
        )
    if barred:
        referee.say("It stops at the edge: {}.", barred.going.why or "that ground is closed to it")
    at = sum((step.length for step in steps), Fraction(0))
    unformed, test = any(s.going.unforms for s in entered), any(s.going.test for s in entered)
    typed = next((leg.length.unit for leg in route.legs if leg.length), unit)
    referee.say(
        "Yes, it moves {}{}.{}{}",
        with_conversion(Distance(at, unit), referee.rules, typed),
        "" if at >= goal else f", {Distance(goal - at, unit)} short",
        (" It becomes unformed." if unformed else ""),
        (" A formation test is due first." if test else ""),
    )
    last = steps[-1].on if steps else stretches[0]
    return Outcome(True, at, unformed, test, unit, at >= goal and not barred, last.place, last.road)


def _walk(
    stretches: list[Stretch], rate: Fraction, goal: Fraction | None, referee: Referee
) -> tuple[list[Step], list[Stretch], Stretch | None]:
    """The steps that the move pays for, all the ground that it touches, and any that stops it."""
    at, left = Fraction(0), rate
    steps, entered = list[Step](), list[Stretch]()
    while left and (goal is None or at < goal):
        under = [s for s in stretches if s.start <= at and (s.end is None or at < s.end)]
        slowest = min(reversed(under), key=lambda stretch: stretch.going.pace)
        trailing = slowest is not under[-1]
        if not slowest.going.pace:
            if not referee.inputs.force:
                return steps, entered, slowest
            referee.refuse(_as_refusal(slowest.going.why))
            slowest = slowest._replace(going=Going(FULL / 2, "by the umpire's leave"))
        edges = [goal, *(edge for s in stretches for edge in (s.start, s.end))]
        length = min([left * slowest.going.pace, *(e - at for e in edges if e and e > at)])
        steps.append(Step(length, slowest, trailing))
        entered += under
        at, left = at + length, left - length / slowest.going.pace
    return steps, entered, None


def _stretches(
    facts: Facts, route: Route, unit: str, rules: Rules, referee: Referee
) -> tuple[list[Stretch], Fraction]:
    """Each leg, and the sum of the lengths that the route states."""

    def length(distance: Distance | None) -> Fraction:
        return converted(distance, unit, referee.rules).amount if distance else Fraction(0)

    legs = (facts.leaves, *route.legs) if facts.leaves else route.legs
    starts = list(accumulate((length(leg.length) for leg in legs), initial=Fraction(0)))
    mover, stretches = Mover(facts.troops, facts.formation, facts.morale), []
    for leg, start, end in zip(legs, starts, starts[1:], strict=False):
        named = facts.route or leg is facts.leaves
        place, ground = ground_of(leg, facts.pieces if named else EMPTY)
        road = leg.road or bool(facts.road)
        clear = end + length(facts.depth) if leg.length else None
        stretches.append(Stretch(start, clear, place, road, going(mover, ground, road, rules)))
    return stretches, starts[-1]


def ground_of(leg: Leg, pieces: Mapping[str, GroundClass]) -> tuple[str, GroundClass]:
    try:
        return ground_called(leg.ground, pieces)
    except ValueError as fault:
        raise FactError(f"--route: {fault}") from None


def _unit_description(troops: Troops, formation: Formation) -> str:
    if formation == "limbered":
        return f"Limbered {unhyphenated(troops)}"
    return f"{unhyphenated(troops).capitalize()} in {unhyphenated(formation)}"


def _report(length: Distance, on: Stretch, trailing: bool, referee: Referee) -> None:
    pace, why = on.going.pace, on.going.why
    speed = {FULL: "full", FULL / 2: "half"}.get(pace, f"{pace} of its")
    ground = f"until clear of {unhyphenated(on.place)}" if trailing else unhyphenated(on.place)
    referee.say("{} {}, at {} rate{}", length, ground, speed, f": {why}" if why else "")


def _as_refusal(why: str) -> str:
    return f"{(why or 'that ground is closed to it').capitalize()} (brigade.move)."


def gather(scene: Scene[BrigadeGame, OneUnit]) -> Known:
    game, member = scene.game, scene.game[scene.names.unit]
    unit = member.unit
    known: Known = {
        "troops": unit.troops,
        "formation": unit.formation,
        "morale": unit.morale,
        "rate": unit.rate,
        "name": member.name,
        "pieces": game.terrain,
    }
    if scene.given.keys() & {"terrain", "route"}:
        return known | {"leaves": _ground_under_rear(scene, member)}
    return known | {"terrain": game.ground_under(unit), "road": scene.given.get("road", unit.road)}


def _ground_under_rear(scene: Scene[BrigadeGame, OneUnit], member: Member) -> Leg | None:
    """The ground that holds a unit's rear when the move that was typed starts outside it."""
    game, unit = scene.game, member.unit
    ground, given = game.effective_ground(unit), cast(Mapping[str, Any], scene.given)
    route, depth = given.get("route"), given.get("depth")
    first = ground_of(route.legs[0], game.terrain)[1] if route else given.get("terrain")
    if ground in ("open", first):
        return None
    if depth and depth.amount:
        return Leg(Distance(Fraction(0)), str(unit.in_))
    mover, rules = Mover(unit.troops, unit.formation, unit.morale), scene.rules[Rules]
    if going(mover, ground, False, rules).pace < going(mover, first or "open", False, rules).pace:
        scene.warn(
            f"{member.name} stands in {unit.in_}, which slows it until all of it is out: "
            "start --route there, or give its --depth."
        )
    return None


def apply(scene: Scene[BrigadeGame, OneUnit], _: Facts, outcome: Outcome) -> BrigadeGame:
    unit = scene.game[scene.names.unit].unit
    if not outcome.allowed:
        return scene.game
    if scene.given.keys() & {"terrain", "route"}:
        unit = evolve(unit, in_=None if outcome.ends_in == "open" else outcome.ends_in)
    return scene.game.with_unit(
        scene.names.unit,
        in_=unit.in_,
        road=outcome.on_road,
        unformed=unit.unformed or outcome.unformed,
        test_due=unit.test_due or outcome.test,
    )


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="distance", gather=gather, apply=apply)

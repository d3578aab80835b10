"""The loser leaves the area, through the enemy if it must."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.common.given_by_flag import all_in_game
from nap_cli.games.common.graph import Route
from nap_cli.games.common.place_names import place_named
from nap_cli.games.common.sides import SideName
from nap_cli.games.common.state_updates import name_in, with_entry, with_pieces
from nap_cli.games.italy import forces, hits, leaders, queries, retreat_routes
from nap_cli.games.italy.hits import Limits, Losses, Stack, Troops, Units
from nap_cli.games.italy.leaders import Overrun
from nap_cli.games.italy.procedures import pursuit
from nap_cli.games.italy.state import Combat, ItalyGame, Nation, places
from nap_cli.records.annotations import CONTEXT, EMPTY, FLAG, Between, Count
from nap_cli.text.english import listed, titled

TO = Choice("to", "The area where the retreat ends", among=queries.AreaName, says="retreat to {}")


class Exit(NamedTuple):
    """An area where the retreat may end."""

    name: str
    through: tuple[str, ...]  # the names of the enemy-held areas on the way
    unguarded: tuple[Overrun, ...]


@frozen
class Facts:
    units: Units = (Troops(),)
    enemy_areas: Annotated[int, Between(0, 20), "Enemy-held areas that it must pass through"] = 0
    cornered: Annotated[bool, "No road leads to a free area"] = False
    exits: Annotated[Mapping[str, Exit], CONTEXT] = EMPTY  # doctrine's first
    exposed: Annotated[tuple[Overrun, ...], CONTEXT] = ()  # its leaders, if it is cornered
    name: Annotated[str, CONTEXT] = "The loser"
    where: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    result: Literal["retreated", "eliminated"]
    to: str | None
    hits: int
    loser: Losses
    overrun: tuple[Overrun, ...]


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.retreat"
    pursuit_column: Count


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} retreats{}", facts.name, facts.where)
    units, limits = (
        hits.checked_units(facts.units, facts.name, "--units", referee),
        referee.rules[Limits],
    )
    if facts.cornered:
        lost = hits.losses_of(tuple(_eliminated(unit, limits) for unit in units), referee)
        overrun = leaders.overrun(facts.exposed, referee)
        referee.say("No road leads to a free area, so every unit is eliminated.")
        return Outcome("eliminated", None, 0, lost, overrun)
    for unit in units:
        if unit.garrison:
            referee.say("{} is a garrison, and is eliminated.", unit.name)
    units = tuple(_eliminated(unit, limits) if unit.garrison else unit for unit in units)

    to, way = _choose_exit(facts, referee)
    scored = 0
    for area in way.through:
        if hits.survivors(units, limits):
            units, more = _pass_through_enemy(units, area, rules, referee)
            scored += more
    lost = hits.losses_of(units, referee)
    if not hits.survivors(units, limits):
        referee.say("No unit is left to retreat.")
        return Outcome("eliminated", to, scored, lost, ())
    overrun = leaders.overrun(way.unguarded, referee)
    referee.say("{} reaches {}.", facts.name, way.name)
    return Outcome("retreated", to, scored, lost, overrun)


def _eliminated(unit: Troops, limits: Limits) -> Troops:
    return evolve(unit, hits=limits.hits_left(0, unit.garrison))


def _choose_exit(facts: Facts, referee: Referee) -> tuple[str | None, Exit]:
    """Have the loser choose where to go. Gives that area's id, if mapped, and its exit."""
    unnamed = ("an enemy-held area",) * facts.enemy_areas
    if not facts.exits:
        return None, Exit("a free area", unnamed, ())
    options = {
        key: f"{way.name}, through {listed(way.through)}" if way.through else way.name
        for key, way in facts.exits.items()
    }
    usual = next(iter(facts.exits))
    to = referee.choose(TO, options, usual, "Retreat to:", owner="loser")
    if facts.enemy_areas != len(facts.exits[usual].through):  # a flag has overruled the map
        return to, facts.exits[to]._replace(through=unnamed)
    referee.revise(evolve(facts, enemy_areas=len(facts.exits[to].through)))
    return to, facts.exits[to]


def _pass_through_enemy(
    units: Stack, area: str, rules: Rules, referee: Referee
) -> tuple[Stack, int]:
    """Roll for one enemy-held area on the way. Gives the units afterwards, and the hits."""
    table = referee.rules[pursuit.Rules].table
    scored = table.roll(rules.pursuit_column, 0, referee, "Through {}, on the pursuit table", area)
    return hits.place_hits(units, scored, pursuit.CAVALRY_FIRST, referee, "The force takes"), scored


@frozen
class Names(forces.Names):
    loser: Annotated[SideName | None, FLAG, "Who lost, if nap did not rule on the combat"] = None


def _combat_and_loser(scene: Scene[ItalyGame, Names]) -> tuple[Combat, Nation]:
    game, area = scene.game, scene.names.area
    recorded = game.combats[area].loser if area in game.combats else None
    if not (loser := scene.names.loser or recorded):
        raise UsageError(f"The game has no loser at {name_in(game.areas, area)}: give --loser.")
    return forces.combat_at(game, area, scene.names.attacker), loser


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, area, (combat, loser) = scene.game, scene.names.area, _combat_and_loser(scene)
    where, attacked = name_in(game.areas, area), loser == combat.attacker
    keys = queries.fighting_units(game, area, loser, attacks=attacked)
    if not keys:
        raise Refusal(f"{titled(loser)} has no units to retreat from {where}.")
    queries.check_phase(scene, "retreat", "movement", "combat")
    if combat.loser not in (None, loser):
        scene.refuse(f"{titled(loser)} won the combat at {where}.")
    if not combat.loser and not game.units_at(area, game.enemy_of(loser)):
        scene.refuse(f"There is no combat at {where}.")
    ground = retreat_routes.retreat_map(game, area, loser, combat.attacker)
    if not ground.attacked_from:
        scene.warn("The game does not say where the attacker came from, so no road is ruled out.")
    legal = retreat_routes.legal_routes(ground, attacked=attacked)
    is_mapped = area in ground.roads or bool(legal)
    ways = _named_route(scene, ground, legal, attacked) or legal
    unmapped = Unknown("The game does not map this area")
    return {
        "units": hits.troops_of(game, keys),
        "enemy_areas": (len(ways[0]) - 1 if ways else 0) if is_mapped else unmapped,
        "cornered": not ways if is_mapped else unmapped,
        "exits": {
            way[-1]: Exit(
                name_in(game.areas, way[-1]),
                tuple(name_in(game.areas, held) for held in way[:-1]),
                leaders.unguarded_leaders(game, way[-1:], game.enemy_of(loser)),
            )
            for way in ways
        },
        "exposed": leaders.escapes(game, area, loser),
        "name": titled(loser),
        "where": f" from {where}",
    }


def _named_route(
    scene: Scene[ItalyGame, Names],
    ground: retreat_routes.RetreatMap,
    legal: list[Route],
    attacked: bool,
) -> list[Route]:
    """The route that `--to` names, in a list, with a refusal if it is illegal."""
    if not (typed := scene.choices.get(TO.name)):
        return []
    game = scene.game
    to = place_named(typed[0], places(game), bool(game.areas))
    if ways := [way for way in legal if way[-1] == to]:
        return ways
    refused = f"The retreat cannot end at {name_in(game.areas, to)}"
    ends = listed((name_in(game.areas, way[-1]) for way in legal), "or")
    if to == ground.area:
        raise Refusal(f"{refused}: it starts there.")
    if to in ground.enemy_held:
        scene.refuse(f"{refused}: enemy units are there.")
    elif to in ground.attacked_from and not attacked:
        scene.refuse(f"{refused}: the attacker came from there.")
    elif legal and attacked and ground.attacked_from:
        scene.refuse(f"{refused}: an attacker goes back the way it came, to {ends}.")
    elif legal:
        scene.refuse(f"{refused}: the nearest free ground, towards supply if any is, is {ends}.")
    elif ground.area in ground.roads:
        scene.refuse(f"{refused}: no open road leads there.")
    return [(to,)]


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    game, area, (combat, loser) = scene.game, scene.names.area, _combat_and_loser(scene)
    if not all_in_game(facts.units, scene, "Units"):
        return game
    going = [unit.id for unit in facts.units] + list(game.leaders_at(area, loser))
    game = hits.with_hits(game, outcome.loser.units, scene.rules[Limits])
    if not facts.cornered:
        # An attacker has had its move of the turn, and a defender still has its own.
        came_from = area if loser == combat.attacker else None
        game = with_pieces(game, going, at=outcome.to, from_=came_from)
        if outcome.to is None and game.pieces.keys() & going:
            raise UsageError("The game does not map the way out: give --to AREA.")
    game = leaders.with_overrun(queries.in_combat_phase(game), outcome.overrun)
    left = tuple(key for key in going if key in game.units)
    combat = evolve(combat, loser=loser, bombardment=None, retreated=left)
    pending = None if queries.can_pursue(game, area, combat) is False else combat
    return evolve(game, combats=with_entry(game.combats, area, pending))


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[TO, pursuit.HIT_ON],
    headline="hits",
    gather=gather,
    apply=apply,
)

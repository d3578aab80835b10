"""A nation spends its points."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.campaign.add_pieces import forces_to_join, with_recruits
from nap_cli.games.campaign.calendar import Calendar
from nap_cli.games.campaign.economy.catalogue import (
    NAVAL,
    Facts,
    Order,
    Rules,
    broken_rules,
    order_of,
    spoken,
)
from nap_cli.games.campaign.economy.treasury import paid
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.state import geography
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import nation_id, with_nation
from nap_cli.games.campaign.state.occupation import home_regions, is_invaded
from nap_cli.games.campaign.state.pieces import Force, General, NationId, RegionId, Unit
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.text.english import counted, listed, titled

AT = Choice("at", "The region where the order is placed", among=RegionId)

_LAND, _SHIPS, _WORKS = "land", "naval", "fortification"
_QUESTIONS = {_LAND: "Placed in:", _SHIPS: "Launched in:", _WORKS: "Fortifies:"}


@frozen
class Outcome:
    cost: int
    treasury: int | None
    commands: tuple[int, ...]  # of the new generals
    placed: Mapping[str, str]  # the region for each kind of piece


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    nation = facts.nation if facts.name else nation_id(facts.nation)
    name, order = facts.name or titled(nation), order_of(facts.pieces)
    if not order:
        raise FactError('The order is empty. Name some pieces, such as "2 infantry".')
    referee.title("Purchases of {}", name)
    bill = referee.tally()
    for piece, count in order.items():
        each = rules.cost(nation, piece)
        bill.add(count * each, "{} × {} at {}", count, spoken(piece), each)
    bill.add_umpires(lower_is_better=True)
    bill.at_least(0, "Never less than nothing")
    cost = bill.close("Points to pay")

    reasons = broken_rules(order, nation, name, facts, rules)
    if facts.treasury is not None and cost > facts.treasury:
        reasons.append(f"The order costs {cost} and {name} has {facts.treasury}: there is no debt.")
    referee.refuse(*reasons)

    placed = {
        kind: referee.choose(AT, sites, next(iter(sites)), _QUESTIONS[kind])
        for kind, sites in facts.sites.items()
        if sites
    }
    commands = [
        referee.roll(d(rules.general_die), 1, "The new general's command")
        for _ in range(order["general"])
    ]
    left = None if facts.treasury is None else max(0, facts.treasury - cost)
    where = listed(dict.fromkeys(facts.sites[kind][key] for kind, key in placed.items()))
    referee.say(
        "{} spends {}{}{}.",
        name,
        counted(cost, "point"),
        f" in {where}" * bool(where),
        "" if left is None else f", and keeps {left}",
    )
    return Outcome(cost, left, tuple(commands), placed)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that buys"]
    pieces: Annotated[tuple[str, ...], 'the order, such as "2 infantry" general'] = ()


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key, calendar = scene.game, scene.names.nation, scene.rules[Calendar]
    nation, date = game.nations[key], game.date
    bars = [f"The game is over: {game.game_over}."] * bool(game.game_over)
    if not nation.taken_over:
        bars += [f"Points are spent in a round. {why}" for why in calendar.why_no_production(date)]
    flagged = scene.given.get("pieces")
    order = order_of(flagged if isinstance(flagged, tuple) else scene.names.pieces)
    undated = Unknown("The game has no date")
    known: Known = {
        "nation": key,
        "name": name_in(game.nations, key),
        "treasury": nation.treasury,
        "controlled": nation.controlled,
        "year": date.year if date else undated,
        "december": calendar.holds(date, scene.rules[Rules].no_fortifying_in) if date else undated,
        "bought": [f"{count} {piece}" for piece, count in nation.bought.items() if count],
    }
    if scene.names.pieces:
        known["pieces"] = scene.names.pieces
    if nation.invaded or home_regions(game, key):
        known["invaded"] = nation.invaded or is_invaded(game, key)
    return known | _in_play(game, key, order) | _sites(scene, order, bars) | {"bars": tuple(bars)}


def _in_play(game: Campaign, nation: str, order: Order) -> Known:
    forces = [force for force in game.forces.values() if force.nation == nation]
    units = [unit for force in forces for unit in force.units or ()]
    known: Known = {
        "generals": sum(len(force.generals or ()) for force in forces),
        "artillery": sum(unit.count for unit in units if unit.arm == "artillery"),
        "elite_infantry": sum(unit.count for unit in units if unit.type == "elite-infantry"),
    }
    if nation == "ottomans" and any(force.units is None for force in forces):
        unlisted = Unknown("The game does not list all the Ottoman units", decides=True)
        limited = [piece for piece in order if piece in ("artillery", "elite-infantry")]
        known |= {piece.replace("-", "_"): unlisted for piece in limited}
    return known


def _kinds(order: Order) -> list[str]:
    """The kinds of site that the order needs."""
    unplaced = ("political-action-point", "spy-network")
    kinds = (
        _SHIPS if p in NAVAL else _WORKS if p == _WORKS else _LAND
        for p in order
        if p not in unplaced
    )
    return list(dict.fromkeys(kinds))


def _sites(scene: Scene[Campaign, Names], order: Order, bars: list[str]) -> Known:
    game, nation = scene.game, scene.names.nation
    typed = scene.choices.get(AT.name)
    wanted = geography.region_named(game, typed[0]) if typed else None
    regions = game.regions or {}
    if not any(region.owner for region in regions.values()):
        named = {wanted: name_in(regions, wanted)} if wanted else {}
        return {"sites": dict.fromkeys(_kinds(order), named)}

    home = sorted(
        home_regions(game, nation),
        key=lambda key: (not regions[key].capital, not forces_to_join(game, nation, key)),
    )
    sites = {
        kind: [key for key in home if not _bar(game, nation, key, kind)]
        for kind in (_LAND, _SHIPS, _WORKS)
    }
    known: Known = {
        "home_region": bool(sites[_LAND]),
        "port": bool(sites[_SHIPS]),
        "in_supply": bool(sites[_WORKS]),
    }
    if "supply-train" in order:
        sites[_LAND].sort(key=lambda key: not forces_to_join(game, nation, key))
    if wanted:
        reasons = dict.fromkeys(_bar(game, nation, wanted, kind) for kind in _kinds(order))
        bars += [f"It cannot be placed there: {why}." for why in reasons if why]
        sites = {kind: [wanted] for kind in sites}
    offered = {kind: {key: name_in(regions, key) for key in sites[kind]} for kind in _kinds(order)}
    return known | {"sites": offered}


def _bar(game: Campaign, nation: str, key: str, kind: str) -> str | None:
    region, place = (game.regions or {})[key], name_in(game.regions, key)
    if region.owner != nation or region.homeland != nation:
        return f"{place} is not a home region that {name_in(game.nations, nation)} owns"
    if key in geography.enemy_held(game, nation):
        return f"{place} holds enemy units"
    if region.captured_by and key in geography.captured_capitals(game, nation):
        return f"{place} has fallen, and is not yet retaken"
    if region.revolt:
        return f"{place} is in revolt"
    if kind == _SHIPS and not region.ports:
        return f"{place} has no port"
    if kind == _WORKS and geography.traces_supply(game, nation, key) is False:
        return f"{place} is out of supply"
    return None


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    key, order, rules = scene.names.nation, order_of(facts.pieces), scene.rules[Rules]
    nation, at = scene.game.nations[key], outcome.placed.get(_LAND)
    game = with_nation(
        paid(scene.game, key, -outcome.cost),
        key,
        bought={piece: min(n, 999) for piece, n in (Counter(nation.bought) + order).items()},
        political_points=nation.political_points + order["political-action-point"],
        spy_networks=nation.spy_networks + order["spy-network"],
    )
    units = tuple(Unit(rules.units[p], count=n) for p, n in order.items() if p in rules.units)
    generals = tuple(General(command=command) for command in outcome.commands)
    recruits = Force(key, at=at, generals=generals, units=units)
    game = with_recruits(game, scene.rules, recruits, f"{at or key}-recruits")
    if trains := order["supply-train"]:
        if not (escorts := forces_to_join(game, key, at)):
            raise Refusal(f"A supply train joins a force, and {facts.name} has none there.")
        trains += game.forces[escorts[0]].supply_trains
        game = evolve(game, forces=with_fields(game.forces, escorts[0], supply_trains=trains))
    game = _built(game, at, "depots", order["supply-depot"])
    game = _built(game, outcome.placed.get(_WORKS), "fortification", order["fortification"])
    if port := outcome.placed.get(_SHIPS):
        game = ports.commission(
            game, key, port, squadrons=order["squadron"], admirals=order["admiral"]
        )
    if outcome.placed.keys() != set(_kinds(order)):
        scene.warn("The game cannot say where the order goes. Name the region with --at.")
    return game


def _built(game: Campaign, key: str | None, works: str, count: int) -> Campaign:
    region = geography.region_of(game, key)
    if not (key and region and count):
        return game
    more = {works: getattr(region, works) + count}
    return evolve(game, regions=with_fields(game.regions, key, **more))


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Rules,
    resolve=resolve,
    choices=[AT],
    headline="cost",
    names=Names,
    gather=gather,
    apply=apply,
)

"""A nation spends its points on new pieces."""

from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.campaign.economy.buyer import buyers_facts, site_facts
from nap_cli.games.campaign.economy.catalogue import Purchase, Rules, read_purchase, spoken
from nap_cli.games.campaign.economy.general_names import next_names
from nap_cli.games.campaign.economy.limits import Facts, Limits
from nap_cli.games.campaign.economy.placement import FORT, LAND, PORT, Sites, site_kinds
from nap_cli.games.campaign.economy.treasury import with_points
from nap_cli.games.campaign.rules.add_pieces import commission, forces_to_join, with_recruits
from nap_cli.games.campaign.state import geography
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import maps_owners, with_region
from nap_cli.games.campaign.state.nations import nation_id, with_nation
from nap_cli.games.campaign.state.pieces import Force, General, NationId, RegionId, Unit
from nap_cli.games.campaign.state.political_points import after_gain
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.text.english import counted, listed, titled

AT = Choice("at", "The region where the order is placed", among=RegionId, says="in {}")

_QUESTIONS = {LAND: "Placed in:", PORT: "Launched in:", FORT: "Fortifies:"}


@frozen
class Outcome:
    cost: int
    treasury: int | None
    commands: tuple[int, ...]  # of the new generals
    placed: Mapping[str, str]  # the region for each kind of site


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    nation = facts.nation if facts.name else nation_id(facts.nation)
    name, purchase = facts.name or titled(nation), read_purchase(facts.pieces, rules)
    if not purchase:
        raise FactError('The order is empty. Name some pieces, such as "2 infantry".')
    referee.title("Purchases of {}", name)
    bill = referee.tally()
    for piece, count in purchase.items():
        each = rules.cost(nation, piece)
        bill.add(count * each, "{} × {} at {}", count, spoken(piece), each)
    bill.add_umpires(lower_is_better=True)
    bill.at_least(0, "Never less than nothing")
    cost = bill.close("Points to pay")
    referee.refuse(*Limits(nation, name, facts, rules).broken_by(purchase, cost))

    placed = {
        kind: referee.choose(AT, sites, next(iter(sites)), _QUESTIONS[kind], owner=nation)
        for kind, sites in facts.sites.items()
        if sites
    }
    commands = []
    for _, general in zip_longest(range(purchase["general"]), facts.general_names):
        commands.append(referee.roll(d(rules.general_die), 1, "The new general's command"))
        if general:
            referee.say("He is {}.", general)
    left = None if facts.treasury is None else max(0, facts.treasury - cost)
    where = listed(dict.fromkeys(facts.sites[kind][key] for kind, key in placed.items()))
    _say_spent(referee, name, counted(cost, "point"), where, left)
    return Outcome(cost, left, tuple(commands), placed)


def _say_spent(referee: Referee, name: str, points: str, where: str, left: int | None) -> None:
    if where and left is not None:
        referee.say("{} spends {} in {}, and keeps {}.", name, points, where, left)
    elif where:
        referee.say("{} spends {} in {}.", name, points, where)
    elif left is not None:
        referee.say("{} spends {}, and keeps {}.", name, points, left)
    else:
        referee.say("{} spends {}.", name, points)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that buys"]
    pieces: Annotated[tuple[str, ...], 'the order, such as "2 infantry" general'] = ()


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, nation, flagged = scene.game, scene.names.nation, scene.given.get("pieces")
    phrases = flagged if isinstance(flagged, tuple) else scene.names.pieces
    purchase = read_purchase(phrases, scene.rules[Rules])
    known = buyers_facts(game, scene.rules, nation) | _unlisted_units(scene, purchase)
    if scene.names.pieces:
        known["pieces"] = scene.names.pieces
    known["general_names"] = next_names(game, scene.rules, nation, purchase["general"])
    return known | _sites(scene, purchase, known["refusals"])


def _unlisted_units(scene: Scene[Campaign, Names], purchase: Purchase) -> Known:
    """The Ottomans' limits need a count of their units, which a game may leave out."""
    nation, forces = scene.names.nation, scene.game.forces.values()
    if nation != "ottomans" or all(f.units is not None for f in forces if f.nation == nation):
        return {}
    unlisted = Unknown("The game does not list all the Ottoman units", decides=True)
    limited = {"artillery", "elite-infantry"} & set(map(scene.rules[Rules].limited, purchase))
    return {piece.replace("-", "_"): unlisted for piece in sorted(limited)}


def _sites(scene: Scene[Campaign, Names], purchase: Purchase, refusals: tuple[str, ...]) -> Known:
    """The regions on offer for each kind of site: the one given with --at, or all legal ones."""
    game, kinds, typed = scene.game, site_kinds(purchase), scene.choices.get(AT.name)
    wanted = geography.region_named(game, typed[0]) if typed else None
    named = {wanted: name_in(game.regions, wanted)} if wanted else {}
    if not maps_owners(game):
        return {"sites": dict.fromkeys(kinds, named)}
    sites = Sites(game, scene.names.nation, scene.rules[Rules])
    if wanted:
        reasons = dict.fromkeys(sites.why_not(wanted, kind) for kind in kinds)
        refusals += tuple(f"It cannot be placed there: {why}." for why in reasons if why)
        return site_facts(sites) | {"sites": dict.fromkeys(kinds, named), "refusals": refusals}
    offered = {kind: list(sites.legal(kind)) for kind in kinds}
    if "supply-train" in purchase:
        offered[LAND].sort(key=lambda key: not sites.has_force(key))
        if game.play and not sites.brings_force(purchase):
            offered[LAND] = list(filter(sites.has_force, offered[LAND]))
    labels = {kind: {key: name_in(game.regions, key) for key in offered[kind]} for kind in kinds}
    return site_facts(sites) | {"sites": labels}


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    key, rules = scene.names.nation, scene.rules[Rules]
    purchase = read_purchase(facts.pieces, rules)
    nation, at = scene.game.nations[key], outcome.placed.get(LAND)
    game = with_nation(
        with_points(scene.game, key, -outcome.cost),
        key,
        bought={piece: min(n, 999) for piece, n in (Counter(nation.bought) + purchase).items()},
        **after_gain(nation, purchase["political-action-point"]),
        spy_networks=nation.spy_networks + purchase["spy-network"],
        raised_generals=(*nation.raised_generals, *facts.general_names),
    )
    units = tuple(
        Unit(rules.unit_types[p], count=n) for p, n in purchase.items() if p in rules.unit_types
    )
    generals = tuple(map(General, facts.general_names, outcome.commands))
    recruits = Force(key, at=at, generals=generals, units=units)
    game = with_recruits(game, scene.rules, recruits, f"{at or key}-recruits")
    if trains := purchase["supply-train"]:
        if not (escorts := forces_to_join(game, key, at)):
            raise Refusal(f"A supply train joins a force, and {facts.name} has none there.")
        trains += game.forces[escorts[0]].supply_trains
        game = evolve(game, forces=with_fields(game.forces, escorts[0], supply_trains=trains))
    game = _with_works(game, at, "depots", purchase["supply-depot"])
    game = _with_works(game, outcome.placed.get(FORT), "fortification", purchase["fortification"])
    if port := outcome.placed.get(PORT):
        game = commission(
            game, key, port, squadrons=purchase["squadron"], admirals=purchase["admiral"]
        )
    if outcome.placed.keys() != set(site_kinds(purchase)):
        scene.warn("The game cannot say where the order goes. Name the region with --at.")
    return game


def _with_works(game: Campaign, key: str | None, works: str, count: int) -> Campaign:
    """The game with more depots, or more levels of fortification, in a region."""
    region = geography.region_of(game, key)
    if not (key and region and count):
        return game
    more = {works: getattr(region, works) + count}
    return with_region(game, key, **more)


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[AT], headline="cost", gather=gather, apply=apply
)

"""What a dispatch tells a seat of the campaign: its money, its forces, and what it might order."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice

from nap_cli.engine.play.sheet_terms import Briefing
from nap_cli.engine.status import Listing
from nap_cli.games.campaign.economy import catalogue
from nap_cli.games.campaign.economy.legal_orders import Market
from nap_cli.games.campaign.economy.procedures import subsidy
from nap_cli.games.campaign.play.legal_marches import LegalMarches
from nap_cli.games.campaign.play.legal_voyages import LegalVoyages
from nap_cli.games.campaign.play.politics import Politics
from nap_cli.games.campaign.play.rehearsal import in_phase, income_due, next_month
from nap_cli.games.campaign.rules import capitals
from nap_cli.games.campaign.state import sea_map, seats
from nap_cli.games.campaign.state.diplomacy import (
    DIPLOMACY,
    are_enemies,
    are_friends,
    is_seated_neutral,
    nation_of,
    side_of,
    wars_of,
)
from nap_cli.games.campaign.state.game import SIDES, Campaign
from nap_cli.games.campaign.state.geography import in_supply
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.campaign.state.political_points import points_text
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed

_MOST_OF_A_KIND = 3
_USUAL_PURCHASES: Mapping[catalogue.Piece, str] = {
    "infantry": "2 infantry",
    "artillery": "artillery",
}
_SOON = 3  # months


def briefing(
    game: Campaign,
    rules: Rulebook,
    seat: str,
    in_politics: Sequence[str],
    moving: Sequence[str],
    buying: Sequence[str],
    *,
    later: bool,
) -> Briefing:
    """The three lists have those of the seat's nations for which its next sheet has that phase."""
    nations = seats.nations_played_by(game, seat)
    own = [key for key in game.nations if _patron(game, key) in nations]
    fresh = next_month(game, rules) if later else game
    marches = LegalMarches(fresh, rules, [key for key in own if _patron(game, key) in moving])
    listings = [
        _fleets("Your fleets", game, own),
        *_other_forces(game, nations, own),
        _fleets("Other fleets", game, [key for key in game.nations if key not in own]),
        *(_prices(game, rules, key) for key in buying),
    ]
    examples: dict[str, Sequence[str]] = {}
    for key in nations:
        whose = f", for {name_in(game.nations, key)}" if nations[1:] else ""
        prefix = f"{key}: " if nations[1:] else ""
        if key in in_politics:
            examples[f"Politics{whose}"] = [prefix + one for one in _politics(fresh, rules, key)]
        if key in moving:
            clients = [one for one in own if _patron(game, one) == key]
            examples[f"Moves{whose}: the most urgent first, as activations run out"] = list(
                _moves(fresh, rules, marches, clients)
            )
        if key in buying:
            examples[f"Purchases{whose}"] = [prefix + one for one in _purchases(game, rules, key)]
    lines = [line for key in nations for line in _condition(game, rules, key)]
    lines += [line for key in buying for line in _for_buying(game, rules, key)]
    lines += [*_general_news(game, own), *_own_forces(game, own, marches)]
    return Briefing(lines, listings, examples)


def _patron(game: Campaign, nation: str) -> str | None:
    """The nation in whose turn this one's pieces move, if they do."""
    has_turn = side_of(game, nation) in SIDES or is_seated_neutral(game, nation)
    return seats.patron_of(game, nation) if has_turn else None


def _condition(game: Campaign, rules: Rulebook, key: str) -> Iterator[str]:
    nation, name = game.nations[key], name_in(game.nations, key)
    means = [f"{counted(nation.treasury, 'point')} in its treasury"]
    means += [points_text(nation.political_points)] if game.lists(DIPLOMACY) else []
    means += [counted(nation.spy_networks, "spy network")] if nation.spy_networks else []
    yield f"{name} has {listed(means)}."
    friends = [one for one in game.nations if one != key and are_friends(game, key, one)]
    stands = f"It stands with {_names(game, friends)}" if friends else "It stands alone"
    wars = _names(game, wars_of(game, key))
    yield f"{stands}, and is at war with {wars}." if wars else f"{stands}, and is at peace."
    if lost := capitals.fallen_capitals(game, key):
        fallen, by = (
            listed(name_in(game.regions, at) for at in lost),
            capitals.deadline(game, key, rules),
        )
        yield f"{fallen} is in the enemy's hands" + (
            f", and must be retaken by the end of {by}." if by else "."
        )


def _for_buying(game: Campaign, rules: Rulebook, key: str) -> Iterator[str]:
    name, sites = name_in(game.nations, key), Market(game, rules, key).places("infantry")
    if income := income_due(game, rules, key):
        yield f"{name} can expect {counted(income, 'point')} more before it buys."
    if where := listed((name_in(game.regions, at) for at in sites), "or"):
        yield f"{name} may place new units in {where}."


def _general_news(game: Campaign, own: Sequence[str]) -> Iterator[str]:
    regions = game.regions or {}
    if lost := [at for at, one in regions.items() if one.owner in own and one.captured_by]:
        yield f"The enemy occupies {listed(name_in(regions, at) for at in lost)}."
    if revolts := [name_in(regions, at) for at, region in regions.items() if region.revolt]:
        yield f"In revolt: {listed(revolts)}."
    if game.weather != "clear":
        yield f"The weather: {game.weather.replace('-', ' ')}."
    for event in game.schedule:
        arrivals = [key for key, force in event.forces.items() if force.nation in own]
        if arrivals and not event.done and game.date and event.date.since(game.date) <= _SOON:
            yield f"Due in {event.date}: {listed(name_in(event.forces, key) for key in arrivals)}."


def _own_forces(game: Campaign, own: Sequence[str], marches: LegalMarches) -> Iterator[str]:
    for key, force in game.forces.items():
        if force.nation in own:
            place = name_in(game.regions, force.at or "")
            place += ", out of supply" if in_supply(game, force, force.at) is False else ""
            under = f"under {_generals(force)}" if force.generals else "under no general"
            name, units = name_in(game.forces, key), _units(force) or "no units"
            told = f"{name} is in {place}, {under}: {units}."
            ways = marches.steps(key, str(force.at)) if key in marches.leaders else ()
            near = listed((name_in(game.regions, at) for at in ways), "or")
            yield f"{told} It may march to {near}." if near else told


def _other_forces(game: Campaign, nations: Sequence[str], own: Sequence[str]) -> Iterator[Listing]:
    groups: dict[str, list[Sequence[object]]] = {"The enemy": [], "Friends": [], "Others": []}
    for key, force in game.forces.items():
        if force.nation not in own:
            is_enemy = any(are_enemies(game, one, force.nation) for one in nations)
            is_friend = any(are_friends(game, one, force.nation) for one in nations)
            group = "The enemy" if is_enemy else "Friends" if is_friend else "Others"
            groups.setdefault(group, []).append(
                (
                    name_in(game.forces, key),
                    name_in(game.nations, force.nation),
                    name_in(game.regions, force.at or ""),
                    force.commander and force.commander.name,
                    force.size,
                )
            )
    for title, rows in groups.items():
        yield Listing(title, ("Army", "Of", "In", "Led by", "Units"), rows)


def _fleets(title: str, game: Campaign, nations: Sequence[str]) -> Listing:
    rows = [
        (
            name_in(game.fleets, key),
            name_in(game.nations, one.nation),
            sea_map.name_of(game, str(one.at)),
            one.squadrons,
        )
        for key, one in (game.fleets or {}).items()
        if one.nation in nations
    ]
    return Listing(title, ("Fleet", "Of", "At", "Squadrons"), rows)


def _prices(game: Campaign, rules: Rulebook, nation: str) -> Listing:
    prices = rules[catalogue.Rules]
    rows = [(catalogue.spoken(piece), prices.cost(nation, piece)) for piece in prices.for_sale]
    title = f"Prices for {name_in(game.nations, nation)}"
    by_cost = groupby(sorted(rows, key=lambda row: row[1]), lambda row: row[1])
    return Listing(
        title,
        ("Points", "For one"),
        [(cost, ", ".join(row[0] for row in some)) for cost, some in by_cost],
    )


def _politics(game: Campaign, rules: Rulebook, nation: str) -> Iterator[str]:
    game = in_phase(game, rules, nation, "politics", later=False)
    for _, options in groupby(Politics(game, rules, nation).options, lambda one: one.group):
        for option in islice(options, _MOST_OF_A_KIND):
            yield f"{option.text}  # {option.description}" if option.description else option.text


def _moves(
    game: Campaign, rules: Rulebook, marches: LegalMarches, nations: Sequence[str]
) -> Iterator[str]:
    for key in marches.leaders:
        if game.forces[key].nation in nations and marches.fits(game.forces[key]):
            routes = list(marches.routes(key))
            near = {route[0] for route in routes}
            forced = [
                route for route in routes if route[-1] not in near and key == marches.leaders[0]
            ]
            yield from (f"{key} to {' then '.join(route)}" for route in [*forced, *routes][:1])
    sailing = [key for key in nations if not is_seated_neutral(game, key)]
    voyages = LegalVoyages(game, rules, sailing, has_activation=True)
    for key in voyages.fit:
        yield from (f"sail {key} to {goal}" for goal in islice(voyages.goals(key), 1))


def _purchases(game: Campaign, rules: Rulebook, nation: str) -> Iterator[str]:
    market = Market(game, rules, nation)
    for piece, bought in _USUAL_PURCHASES.items():
        yield from (f"buy {bought} in {place}" for place in islice(market.places(piece), 1))
    if nation in rules[subsidy.Rules].givers:
        majors = (key for key in seats.major_nations(game) if key != nation)
        friends = (
            key
            for key in majors
            if are_friends(game, nation, key) and nation_of(game, key).controlled
        )
        yield from (f"subsidise {key} with 10 points" for key in islice(friends, 1))


def _names(game: Campaign, nations: Sequence[str]) -> str:
    return listed(name_in(game.nations, key) for key in nations)


def _generals(force: Force) -> str:
    return listed(f"{one.name or 'a general'} ({one.command})" for one in force.generals or ())


def _units(force: Force) -> str:
    counts = Counter[str]()
    for unit in force.units or ():
        counts[unit.type.replace("-", " ")] += unit.count
    trains = [counted(force.supply_trains, "supply train")] if force.supply_trains else []
    return ", ".join([*(f"{count} {kind}" for kind, count in counts.items()), *trains])

"""Where a campaign stands."""

from collections import defaultdict
from collections.abc import Mapping
from shlex import quote

from nap_cli.engine.status import Listing, Status
from nap_cli.games.campaign import agenda
from nap_cli.games.campaign.rules import capitals
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.consequences import awaits_general
from nap_cli.games.campaign.rules.meeting import sides
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, wars_of
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.campaign.state.geography import in_supply
from nap_cli.games.campaign.state.occupation import battles_pending, captor
from nap_cli.games.campaign.state.pieces import CARD_NAMES
from nap_cli.games.campaign.state.political_points import points_text
from nap_cli.games.common.graph import per_map
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed


def status(game: Campaign, rules: Rulebook) -> Status:
    nations = [
        (name_in(game.nations, key), one.side, one.treasury, one.activations, wars_of(game, key))
        for key, one in game.nations.items()
    ]
    forces = [
        (key, force.nation, force.at, force.commander and force.commander.name, force.size)
        for key, force in game.forces.items()
    ]
    battles = [sides(game, key) for key in battles_pending(game)]
    at_risk = _capitals_at_risk(game, rules)
    risks = [
        (name_in(game.nations, key), risk["lost"], str(risk["retake_by"] or "") or None)
        for key, risk in at_risk.items()
    ]
    occupied, unsupplied = _occupied(game), _out_of_supply(game)
    lines = _lines(game) + _hints(game, rules)
    if unsupplied:
        lines.append(f"Out of supply: {', '.join(unsupplied)}.")
    return Status(
        lines=lines,
        listings=[
            Listing("Nations", ("Nation", "Side", "Treasury", "Moves", "At war with"), nations),
            Listing("Forces", ("Force", "Nation", "At", "Commander", "Units"), forces),
            Listing("Battles pending", ("Region", "Attacker", "Defender"), battles),
            Listing(
                "Occupied, so they yield nothing and pass no supply",
                ("Region", "Owner", "Held by"),
                [(key, (game.regions or {})[key].owner, by) for key, by in occupied.items()],
            ),
            Listing("Bought and held", ("Nation", "Holdings"), _holdings(game)),
            Listing("To come", ("Date", "Event"), _coming(game)),
            Listing("Capitals at risk", ("Nation", "Lost", "Retake by the end of"), risks),
        ],
        due=agenda.orders_due(game, rules),
        fields={
            "date": game.date,
            "weather": game.weather,
            "treasuries": {key: nation.treasury for key, nation in game.nations.items()},
            "activations": {key: nation.activations for key, nation in game.nations.items()},
            "battles": {key: {"attackers": a, "defenders": d} for key, a, d in battles},
            "occupied": occupied,
            "out_of_supply": unsupplied,
            "capitals_at_risk": at_risk,
            "defeated": [key for key, nation in game.nations.items() if nation.defeated],
            "game_over": game.game_over,
        },
    )


def _lines(game: Campaign) -> list[str]:
    lines = [f"{game.date or 'No date'}, {game.weather.replace('-', ' ')} weather"]
    if game.game_over:
        lines.append(f"The game is over: {game.game_over}.")
    for key, nation in game.nations.items():
        name = name_in(game.nations, key)
        if nation.defeated and not game.game_over:
            lines.append(f"{name} is defeated, and sues for peace.")
        if nation.general_due and not game.game_over:
            lines.append(awaits_general(game, key))
        if nation.victory_points:
            lines.append(f"{name} has {counted(nation.victory_points, 'victory point')}.")
        if cards := [*nation.cards, *(["en-grandes-bandes"] if nation.en_grandes_bandes else [])]:
            lines.append(f"{name} holds {listed(CARD_NAMES[card] for card in cards)}.")
    for key, battle in game.battles.items():
        if battle.size and not battle.fight:
            lines.append(f"With figures: nap campaign result {quote(key)} --winner SIDE")
    if revolts := [name_in(game.regions, k) for k, r in (game.regions or {}).items() if r.revolt]:
        lines.append(f"In revolt: {', '.join(revolts)}.")
    if game.insurrection == "active":
        lost = counted(game.partisans_eliminated, "partisan")
        lines.append(f"Spain is in insurrection, with {lost} eliminated.")
    return lines


def _hints(game: Campaign, rules: Rulebook) -> list[str]:
    """What the players may do, but nap cannot spell out for them."""
    if game.is_led or game.game_over or any(battle.size for battle in game.battles.values()):
        return []
    lines = []
    if any(nation.activations for nation in game.nations.values()):
        lines.append("To march: nap campaign move FORCE REGION")
    in_round = game.date and rules[Calendar].has_production(game.date)
    nations = [game.nations[key] for key in agenda.players(game)]
    if any(one.taken_over or (in_round and one.produced == game.date) for one in nations):
        lines.append("To spend points this turn: nap economy buy NATION PIECES")
    return lines


def _holdings(game: Campaign) -> list[tuple[str, str]]:
    """What each nation has bought that the lists of forces and fleets do not show."""
    rows = []
    for key, nation in game.nations.items():
        held = [counted(nation.spy_networks, "spy network")] if nation.spy_networks else []
        if not game.lists(DIPLOMACY) and nation.political_points:
            held.append(points_text(nation.political_points))
        held += [
            f"{counted(force.supply_trains, 'supply train')} with {name_in(game.forces, name)}"
            for name, force in game.forces.items()
            if force.nation == key and force.supply_trains
        ]
        held += _forts_and_depots(game.regions).get(key, ())
        held += [f"General {name}" for name in nation.raised_generals]
        if held:
            rows.append((name_in(game.nations, key), ", ".join(held)))
    return rows


@per_map
def _forts_and_depots(regions: Mapping[str, Region] | None) -> Mapping[str | None, list[str]]:
    works: dict[str | None, list[str]] = defaultdict(list)
    for key, region in (regions or {}).items():
        if region.fortification:
            works[region.owner].append(
                f"a fort of level {region.fortification} in {name_in(regions, key)}"
            )
        if region.depots:
            works[region.depots_of or region.owner].append(
                f"{counted(region.depots, 'depot')} in {name_in(regions, key)}"
            )
    return works


def _coming(game: Campaign) -> list[tuple[str, str]]:
    """Each event that has not happened, in its own words or else by what it does."""
    rows = []
    for event in sorted((one for one in game.schedule if not one.done), key=lambda one: one.date):
        parts = [f"{name_in(game.nations, key)} joins {side}" for key, side in event.sides.items()]
        parts += [f"{name_in(game.nations, key)} goes to war" for key in event.wars]
        parts += [f"{name_in(event.forces, key)} arrives" for key in event.forces]
        parts += [f"{name_in(event.fleets, key)} arrives" for key in event.fleets]
        parts += [f"{name_in(game.nations, key)} gains a card" for key in event.cards]
        parts += [
            f"{name_in(game.forces, key)} gains {what}" for key, what in event.upgrades.items()
        ]
        rows.append((str(event.date), event.text or "; ".join(parts)))
    return rows


def _occupied(game: Campaign) -> dict[str, str]:
    """Each region that its owner's enemy holds, and that enemy."""
    entered = {force.at for force in game.forces.values()}
    return {
        key: holder
        for key, region in (game.regions or {}).items()
        if region.owner
        and (key in entered or region.captured_by)
        and (holder := captor(game, region.owner, key))
    }


def _out_of_supply(game: Campaign) -> list[str]:
    return [key for key, force in game.forces.items() if in_supply(game, force, force.at) is False]


def _capitals_at_risk(game: Campaign, rules: Rulebook) -> dict[str, dict[str, object]]:
    game = capitals.update(game, rules, [])
    return {
        key: {
            "lost": capitals.fallen_capitals(game, key),
            "retake_by": capitals.deadline(game, key, rules),
        }
        for key, nation in game.nations.items()
        if not nation.defeated and (nation.capital_lost or capitals.fallen_capitals(game, key))
    }

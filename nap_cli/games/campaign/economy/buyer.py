"""What a game says about a nation that buys."""

from nap_cli.engine.procedure import Known, Unknown
from nap_cli.games.campaign.economy.catalogue import Rules
from nap_cli.games.campaign.economy.placement import FORT, LAND, PORT, Sites
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import home_regions
from nap_cli.games.campaign.state.occupation import invaded_regions
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook


def buyers_facts(game: Campaign, rules: Rulebook, key: str) -> Known:
    """The facts of a purchase that are the same whatever is bought."""
    nation, date, calendar = game.nations[key], game.date, rules[Calendar]
    undated = Unknown("The game has no date")
    known: Known = {
        "nation": key,
        "name": name_in(game.nations, key),
        "treasury": nation.treasury,
        "controlled": nation.controlled,
        "year": date.year if date else undated,
        "december": calendar.holds(date, rules[Rules].no_fortifying_in) if date else undated,
        "bought": tuple(f"{count} {piece}" for piece, count in nation.bought.items() if count),
        "refusals": _why_not_now(game, key, calendar),
    }
    if nation.invaded or home_regions(game, key):
        known["invaded"] = nation.invaded or bool(invaded_regions(game, key))
    return known | _pieces_in_play(game, key, rules[Rules])


def site_facts(sites: Sites) -> Known:
    """Whether the nation has anywhere to put each kind of piece."""
    facts = {"home_region": LAND, "port": PORT, "in_supply": FORT}
    return {fact: any(sites.legal(kind)) for fact, kind in facts.items()}


def _why_not_now(game: Campaign, nation: str, calendar: Calendar) -> tuple[str, ...]:
    reasons = [f"The game is over: {game.game_over}."] if game.game_over else []
    if not game.nations[nation].taken_over:
        out_of_season = calendar.why_no_production(game.date)
        reasons += [f"Points are spent in a round. {why}" for why in out_of_season]
    return tuple(reasons)


def _pieces_in_play(game: Campaign, nation: str, rules: Rules) -> Known:
    forces = [force for force in game.forces.values() if force.nation == nation]
    units = [unit for force in forces for unit in force.units or ()]
    elite = {
        kind for one, kind in rules.unit_types.items() if rules.limited(one) == "elite-infantry"
    }
    return {
        "generals": sum(len(force.generals or ()) for force in forces),
        "artillery": sum(unit.count for unit in units if unit.arm == "artillery"),
        "elite_infantry": sum(unit.count for unit in units if unit.type in elite),
    }

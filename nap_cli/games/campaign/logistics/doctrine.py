"""What the campaign's doctrine needs to know of sieges and attrition, by the rules' own odds."""

from functools import lru_cache

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.referee.exact_odds import OddsReferee
from nap_cli.games.campaign.logistics import supply
from nap_cli.games.campaign.logistics.procedures import attrition, siege
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.diplomacy import is_major
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import in_supply
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.rulebook.rulebook import Rulebook


@lru_cache(maxsize=1024)
def _falls(rules: Rulebook, level: int, artillery: int, months: int) -> float:
    referee, facts = OddsReferee(rules, PlayerInputs()), siege.Facts(level, artillery, months)
    odds = referee.odds(lambda: referee.resolve(siege.PROCEDURE, facts))
    return float(odds.get(siege.Outcome(True), 0))


@lru_cache(maxsize=256)
def _loses(rules: Rulebook, facts: attrition.Facts) -> float:
    referee = OddsReferee(rules, PlayerInputs())
    odds = referee.odds(lambda: referee.resolve(attrition.PROCEDURE, facts))
    return float(sum(outcome.lost * chance for outcome, chance in odds.items()))


def chance_to_fall(
    game: Campaign, rules: Rulebook, place: str, artillery: int, rolls: int
) -> float:
    """The chance that besiegers with so much artillery take the fort in so many rolls."""
    facts, step = siege.facts_of(game, place), rules[Calendar].months_per_turn
    holds = 1.0
    for turn in range(rolls):
        guns = max(artillery, facts.artillery)
        holds *= 1 - _falls(rules, facts.level, guns, facts.months + turn * step)
    return 1 - holds


def attrition_risk(game: Campaign, rules: Rulebook, force: Force, place: str) -> float:
    """The share of its units that a force would lose in a region, if attrition came this turn."""
    if not (game.lists(LOGISTICS) and game.date and is_major(game, force.nation)):
        return 0.0
    out_of_supply = in_supply(game, force, place) is False
    harsh = supply.is_harsh(game, rules, force.nation, place)
    if not (out_of_supply or harsh):
        return 0.0
    facts = attrition.Facts(
        out_of_supply=out_of_supply,
        supply_train=force.supply_trains > 0,
        harsh=harsh,
        russian_winter=supply.is_russian_winter(game, rules, place, game.date),
    )
    return _loses(rules, facts)

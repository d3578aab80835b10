"""What the campaign's doctrine needs to know of sieges and attrition, by the rules' own odds."""

from functools import lru_cache

from attrs import evolve

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.referee.exact_odds import OddsReferee
from nap_cli.games.campaign.logistics import supply
from nap_cli.games.campaign.logistics.procedures import attrition, siege
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.diplomacy import is_major
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import in_supply
from nap_cli.games.campaign.state.logistics import LOGISTICS, fort_against
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.rulebook.rulebook import Rulebook

_PATIENCE = 3  # the rolls that doctrine will wait for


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


def chance_to_take(game: Campaign, rules: Rulebook, place: str, rolls: int = 1) -> float:
    """The chance that the besiegers who are there take the fort in their next so many rolls."""
    facts, step = siege.facts_of(game, place), rules[Calendar].months_per_turn
    has_rolled = game.date is not None and (game.regions or {})[place].siege_rolled == game.date
    holds = 1.0
    for turn in range(has_rolled, has_rolled + rolls):
        holds *= 1 - _falls(rules, facts.level, facts.artillery, facts.months + turn * step)
    return 1 - holds


def should_keep_besieging(game: Campaign, rules: Rulebook, force: Force) -> bool:
    """Whether this force is at a siege that is likely to end soon, and so should not march."""
    if force.size == 0 or not fort_against(game, force.nation, force.at):
        return False
    return chance_to_take(game, rules, str(force.at), _PATIENCE) >= 0.5


def attrition_risk(game: Campaign, rules: Rulebook, force: Force, place: str) -> float:
    """The share of its units that a force can expect to lose by ending this turn in a region."""
    if not (game.lists(LOGISTICS) and game.date and is_major(game, force.nation)):
        return 0.0
    if not rules[Calendar].has_production(game.date):
        return 0.0
    facts = attrition.Facts(
        out_of_supply=in_supply(game, evolve(force, at=place), place) is False,
        supply_train=force.supply_trains > 0,
        harsh=supply.is_harsh(game, rules, force.nation, place),
        russian_winter=supply.is_russian_winter(game, rules, place, game.date),
    )
    return _loses(rules, facts)

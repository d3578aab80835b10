"""When the Spanish insurrection starts, where it is, and when it ends."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import are_friends
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import captured_capitals, enemy_held
from nap_cli.games.campaign.state.occupation import home_regions, invaders
from nap_cli.records.annotations import Between, Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.insurrection"
    die: Annotated[int, Between(2, 100)]
    broken_by: Count


def occupied(game: Campaign) -> list[str]:
    """Spanish regions that hold enemy troops, or that belong to no friend of Spain."""
    regions, captured = game.regions or {}, captured_capitals(game, "spain")
    return [
        key
        for key in home_regions(game, "spain")
        if key in captured
        or invaders(game, "spain", key)
        or (regions[key].owner and not are_friends(game, "spain", regions[key].owner))
    ]


def rising_regions(game: Campaign) -> list[str]:
    return [key for key in occupied(game) if key != "madrid"]


def is_free(game: Campaign) -> bool:
    home = home_regions(game, "spain")
    return bool(home) and not occupied(game) and enemy_held(game, "spain").isdisjoint(home)


def is_due(game: Campaign, rules: Rulebook) -> bool:
    if not game.date or not rules[Calendar].has_production(game.date):
        return False
    alive = game.partisans_eliminated < rules[Rules].broken_by
    return alive and game.partisans_rose != game.date and bool(rising_regions(game))


def update(game: Campaign, rules: Rulebook, news: list[str]) -> Campaign:
    """Starts the insurrection when Spain is attacked, and disperses it when it is over."""
    if game.insurrection != "active" and not occupied(game):
        return game
    broken = game.partisans_eliminated >= rules[Rules].broken_by
    if game.insurrection != "active" and not broken:
        news.append("Spain is attacked: partisans will rise in each production round.")
        return evolve(game, insurrection="active")
    if game.insurrection != "over" and (broken or is_free(game)):
        why = "The insurrection is broken" if broken else "Spain is free"
        news.append(f"{why}: its partisans disperse.")
        return dispersed(game)
    return game


def dispersed(game: Campaign) -> Campaign:
    for key, force in game.forces.items():
        regulars = tuple(unit for unit in force.units or () if unit.type != "partisans")
        if force.nation == "spain" and force.units and regulars != force.units:
            game = with_force(game, key, evolve(force, units=regulars))
    return evolve(game, insurrection="over")

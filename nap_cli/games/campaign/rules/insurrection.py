"""When the Spanish insurrection starts, where it is, and when it ends."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.games.campaign.rules.add_pieces import with_recruits
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import side_of, wars_of
from nap_cli.games.campaign.state.game import PARTISANS, Campaign
from nap_cli.games.campaign.state.geography import enemy_held, home_regions
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.occupation import invaded_regions, invaders
from nap_cli.games.campaign.state.pieces import Force, Unit
from nap_cli.records.annotations import Between, Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.insurrection"
    die: Annotated[int, Between(2, 100)]
    broken_by: Count


def occupied(game: Campaign) -> list[str]:
    """The Spanish regions that were invaded or annexed, and any others that those invaders own."""
    regions, invaded = game.regions or {}, invaded_regions(game, "spain")
    if not invaded:
        return []
    foes = {force.nation for key in invaded for force in invaders(game, "spain", key)}
    foes |= {
        one for key in invaded for one in (regions[key].captured_by, regions[key].owner) if one
    }
    foes -= {"spain"}
    return [k for k in home_regions(game, "spain") if k in invaded or regions[k].owner in foes]


def rising_regions(game: Campaign) -> list[str]:
    return [key for key in occupied(game) if key != "madrid"]


def is_free(game: Campaign) -> bool:
    """Whether Spain is liberated. Its surrender is no liberation, while the congress sits."""
    home = home_regions(game, "spain")
    if not home or occupied(game) or (game.congress and game.congress.loser == "spain"):
        return False
    return enemy_held(game, "spain").isdisjoint(home)


def is_broken(game: Campaign, rules: Rulebook) -> bool:
    return game.partisans_eliminated >= rules[Rules].broken_by


def is_due(game: Campaign, rules: Rulebook) -> bool:
    """Whether partisans have yet to rise in this turn's production round."""
    if not game.date or not rules[Calendar].has_production(game.date) or is_broken(game, rules):
        return False
    return game.partisans_rose != game.date and bool(rising_regions(game))


def partisans_nation(game: Campaign) -> str:
    """Spain, until its surrender makes the partisans a nation of their own."""
    return PARTISANS if wars_of(game, PARTISANS) else "spain"


def update(game: Campaign, rules: Rulebook, news: list[str]) -> Campaign:
    """Start the insurrection when Spain is attacked, and disperse it when it is over."""
    is_under_way = game.insurrection == "active" or partisans_nation(game) != "spain"
    if not (is_under_way or occupied(game)):
        return game
    broken = is_broken(game, rules)
    if broken or is_free(game):
        if game.insurrection != "over":
            why = "The insurrection is broken" if broken else "Spain is free"
            news.append(f"{why}: its partisans disperse.")
        return dispersed(game)
    if game.insurrection != "active":
        news.append("Spain is attacked: partisans will rise in each production round.")
        return evolve(game, insurrection="active")
    return game


def with_partisan_nation(game: Campaign, rules: Rulebook) -> Campaign:
    """The game once Spain's partisans are a minor nation of its side, at war with its enemies."""
    if partisans_nation(game) == PARTISANS:  # since an earlier surrender, whose side they keep
        return game
    wars = tuple(wars_of(game, "spain"))
    game = with_nation(game, PARTISANS, minor=True, side=side_of(game, "spain"), at_war=wars)
    for key, force in game.forces.items():
        if force.nation == "spain" and (bands := _of_type(force, partisans=True)):
            game = with_force(game, key, evolve(force, units=_of_type(force, partisans=False)))
            risen = Force(PARTISANS, at=force.at, units=bands)
            game = with_recruits(game, rules, risen, f"{force.at or 'spanish'}-partisans")
    return game


def dispersed(game: Campaign) -> Campaign:
    """The game without the partisans, or the wars that they fought as a nation."""
    for key, force in game.forces.items():
        if force.nation in ("spain", PARTISANS) and _of_type(force, partisans=True):
            game = with_force(game, key, evolve(force, units=_of_type(force, partisans=False)))
    for key, nation in game.nations.items():
        if key == PARTISANS:
            game = with_nation(game, key, side=None, at_war=())
        elif nation.at_war and PARTISANS in nation.at_war:
            game = with_nation(game, key, at_war=tuple(w for w in nation.at_war if w != PARTISANS))
    return evolve(game, insurrection="over")


def _of_type(force: Force, *, partisans: bool) -> tuple[Unit, ...]:
    return tuple(unit for unit in force.units or () if (unit.type == "partisans") == partisans)

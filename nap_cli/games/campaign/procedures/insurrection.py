"""Partisans rise in occupied Spain."""

from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.add_pieces import with_recruits
from nap_cli.games.campaign.calendar import Calendar
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import are_friends
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import captured_capitals, enemy_held
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.campaign.state.occupation import home_regions, invaders, is_partisan_band
from nap_cli.games.campaign.state.pieces import Force, Unit
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


@frozen
class Facts:
    regions: Annotated[int, Between(0, 99), "Occupied Spanish regions, Madrid left out"] = 0
    attacked: Annotated[bool, "Spain has been attacked or conquered"] = True
    liberated: Annotated[bool, "Spain has been freed, with no enemy left in it"] = False
    eliminated: Annotated[Count, "Partisans eliminated so far"] = 0
    places: Annotated[tuple[str, ...], CONTEXT] = ()  # the regions' names


@frozen
class Outcome:
    result: Literal["quiet", "rising", "dispersed"]
    partisans: int = 0
    bands: Annotated[tuple[int, ...], CONTEXT] = ()


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.insurrection"
    die: Annotated[int, Between(2, 100)]
    broken_by: Count


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("The Spanish insurrection")
    if not facts.attacked:
        referee.say("Spain has not been attacked, so nobody rises.")
        return Outcome("quiet")
    if facts.liberated or facts.eliminated >= rules.broken_by:
        why = "Spain is free" if facts.liberated else f"{facts.eliminated} have been eliminated"
        referee.say("{}, so the partisans disperse and no more appear.", why)
        return Outcome("dispersed")

    # Regions that have no names are rolled together, which keeps the odds quick.
    named = len(facts.places) == facts.regions
    rolls = [(name, 1) for name in facts.places] if named else [("Each region", facts.regions)]
    bands = [referee.roll(d(rules.die), dice, "{}, less 1", name) - dice for name, dice in rolls]
    risen, regions = counted(sum(bands), "partisan"), counted(facts.regions, "occupied region")
    referee.say("The rising brings out {} in {}.", risen, regions)
    return Outcome("rising", sum(bands), tuple(bands) if named else ())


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


def gather(scene: Scene[Campaign, None]) -> Known:
    game = scene.game
    check_playing(scene)
    for reason in scene.rules[Calendar].why_no_production(game.date):
        scene.refuse(f"Partisans rise in the production round. {reason}")
    if game.date and game.partisans_rose == game.date:
        scene.refuse(f"The partisans have already risen in {game.date}.")
    if not home_regions(game, "spain"):
        unmapped = Unknown("The game does not map Spain", decides=True)
        return {"regions": unmapped, "eliminated": game.partisans_eliminated or None}
    return {
        "regions": len(rising_regions(game)),
        "attacked": bool(game.insurrection or occupied(game)),
        "liberated": is_free(game),
        "eliminated": game.partisans_eliminated,
        "places": tuple(name_in(game.regions, key) for key in rising_regions(game)),
    }


def apply(scene: Scene[Campaign, None], facts: Facts, outcome: Outcome) -> Campaign:
    game = scene.game
    if outcome.result != "rising":
        return dispersed(game) if outcome.result == "dispersed" else game
    if outcome.partisans and not outcome.bands:
        scene.warn("The game cannot say where they rose, so put them on your board.")
    for region, band in zip(rising_regions(game), outcome.bands, strict=False):
        if band:
            recruits = Force("spain", at=region, units=(Unit("partisans", count=band),))
            game = with_recruits(
                game, scene.rules, recruits, f"{region}-partisans", is_partisan_band
            )
    return evolve(game, insurrection="active", partisans_rose=game.date)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="partisans", gather=gather, apply=apply)

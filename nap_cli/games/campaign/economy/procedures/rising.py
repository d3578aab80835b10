"""Partisans rise in occupied Spain."""

from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.rules.add_pieces import with_recruits
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.insurrection import (
    Rules,
    dispersed,
    is_free,
    occupied,
    partisans_nation,
    rising_regions,
)
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import home_regions
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.campaign.state.occupation import is_partisan_band
from nap_cli.games.campaign.state.pieces import Force, Unit
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Count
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
            recruits = Force(
                partisans_nation(game), at=region, units=(Unit("partisans", count=band),)
            )
            game = with_recruits(
                game, scene.rules, recruits, f"{region}-partisans", is_partisan_band
            )
    return evolve(game, insurrection="active", partisans_rose=game.date)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="partisans", gather=gather, apply=apply)

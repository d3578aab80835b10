"""The pursuit: the winner's cavalry inflicts hits on the retreating loser."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.given_by_flag import all_in_game
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.games.italy import hits
from nap_cli.games.italy.hits import HitPlacement, Limits, Losses, Units
from nap_cli.games.italy.queries import AreaName, pursued, pursuing_cavalry
from nap_cli.games.italy.state import ItalyGame
from nap_cli.games.italy.tables import Table, TerrainName, add_terrain
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.text.english import titled

HIT_ON = Choice(
    "hit_on", "The retreating unit to take a hit", repeats=True, among=hits.UnitId, says="hit on {}"
)
CAVALRY_FIRST = HitPlacement(HIT_ON, lambda unit: unit.cavalry > 0, "loser")


@frozen
class Facts:
    cavalry: Annotated[Count, "The winner's cavalry SP"] = 0
    units: Annotated[Units, "A unit of the loser: infantry=4,cavalry=1,hits=2"] = ()
    terrain: TerrainName = None
    winner: Annotated[str, CONTEXT] = "The winner"
    where: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    hits: int
    loser: Losses


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.pursuit"
    table: Table


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} pursues{}", facts.winner, facts.where)
    units = hits.checked_units(facts.units, "The loser", "--units", referee)
    screen = sum(unit.cavalry for unit in units)
    if facts.cavalry <= screen:
        referee.say("With cavalry {} to {} there is no pursuit.", facts.cavalry, screen)
        return Outcome(0, hits.losses_of(units, referee))
    plus = referee.tally()
    add_terrain(plus, facts.terrain, "pursuit", referee)
    plus.add_umpires()
    words = facts.winner, facts.cavalry, screen
    scored = rules.table.roll(
        facts.cavalry - screen, int(plus.total), referee, "{}, cavalry {} to {}", *words
    )
    units = hits.place_hits(units, scored, CAVALRY_FIRST, referee, "The pursuit inflicts")
    return Outcome(scored, hits.losses_of(units, referee))


@frozen
class Names:
    area: Annotated[AreaName, "where the combat was"]


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, area = scene.game, scene.names.area
    combat, where = game.combats.get(area), name_in(game.areas, area)
    if not combat or not combat.loser or not pursued(game, combat):
        raise Refusal(
            f"No pursuit is open at {where}. One follows a retreat, if the winner has more cavalry."
        )
    cavalry = pursuing_cavalry(game, area, combat)
    uncounted = Unknown("The game does not give the strength of the winner", decides=True)
    return {
        "cavalry": uncounted if cavalry is None else cavalry,
        "units": hits.troops_with_strength(game, pursued(game, combat)),
        "terrain": game.area(area).terrain,
        "winner": titled(game.enemy_of(combat.loser)),
        "where": f" from {where}",
    }


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    game = scene.game
    if all_in_game(facts.units, scene, "Units"):
        game = hits.with_hits(game, outcome.loser.units, scene.rules[Limits])
    return evolve(game, combats=with_entry(game.combats, scene.names.area, None))


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[HIT_ON], headline="hits", gather=gather, apply=apply
)

"""What several procedures ask of the board, and do to it."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Scene
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy.hits import is_counted
from nap_cli.games.italy.state import NATIONS, Combat, ItalyGame, Nation, Phase, enemy_of, places
from nap_cli.records.annotations import Refers
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled
from nap_cli.text.matching import slug

AreaName = Annotated[str, Refers(among=places)]
PieceName = Annotated[str, Refers("leaders", "units")]


@frozen
class Siege:
    RULE: ClassVar[str] = "italy.siege"
    fortress: str
    besieger: Nation


def besieged_by(game: ItalyGame, nation: Nation, rules: Rulebook) -> set[str]:
    """The fortress, if this nation is besieging it."""
    siege = rules[Siege]
    if nation != siege.besieger:
        return set()
    fortress = slug(siege.fortress)
    return {
        area
        for area in game.held_by(enemy_of(nation))
        if fortress in (slug(area), slug(name_in(game.areas, area)))
        for stated in [game.area(area).besieged]
        if (bool(game.units_at(area, nation)) if stated is None else stated)
    }


def able_to_attack(game: ItalyGame, area: str) -> list[Nation]:
    """The sides that face enemy units there, with more than a garrison."""
    return [
        nation
        for nation in NATIONS
        if game.units_at(area, enemy_of(nation))
        and not all(unit.garrison for unit in game.units_at(area, nation).values())
    ]


def known_attacker(game: ItalyGame, area: str) -> Nation | None:
    """As recorded, or else the moving side, the one that moved in, or the only one that can be."""
    if area in game.combats:
        return game.combats[area].attacker
    came = list({unit.nation for unit in game.units.values() if unit.at == area and unit.from_})
    likely = came or able_to_attack(game, area)
    return game.moving_side or (likely[0] if len(likely) == 1 else None)


def can_be_fought(game: ItalyGame, area: str) -> bool:
    able, attacker = able_to_attack(game, area), known_attacker(game, area)
    return attacker in able if attacker else bool(able)


def combats_due(game: ItalyGame, rules: Rulebook) -> list[str]:
    """Where the moving side faces the enemy. A siege needs none until a relief force comes."""
    if game.phase in ("command", "rally"):
        return []
    besieger = rules[Siege].besieger
    quiet = {
        area
        for area in besieged_by(game, besieger, rules) - game.combats.keys()
        if not any(
            u.from_ or u.tried_guns for u in game.units_at(area, enemy_of(besieger)).values()
        )
    }
    decided = {area for area, combat in game.combats.items() if combat.loser}
    return sorted(a for a in game.held_by("france") - quiet - decided if can_be_fought(game, a))


def retreats_due(game: ItalyGame) -> list[str]:
    return [
        area
        for area, combat in game.combats.items()
        if combat.loser and not combat.retreated
        if fighting_units(game, area, combat.loser, attacks=combat.loser == combat.attacker)
    ]


def fighting_units(game: ItalyGame, area: str, nation: Nation, *, attacks: bool) -> list[str]:
    """A garrison stays behind its walls while its friends attack."""
    return [k for k, unit in game.units_at(area, nation).items() if not (attacks and unit.garrison)]


def pursued(game: ItalyGame, combat: Combat) -> list[str]:
    """Players may have removed a unit by hand since it retreated."""
    return [key for key in combat.retreated if key in game.units]


def pursuing_cavalry(game: ItalyGame, area: str, combat: Combat) -> int | None:
    """None if the game leaves out the strength of any of the winner's units."""
    winners = game.units_at(area, enemy_of(combat.loser)).values() if combat.loser else ()
    return sum(unit.cavalry or 0 for unit in winners) if all(map(is_counted, winners)) else None


def can_pursue(game: ItalyGame, area: str, combat: Combat) -> bool | None:
    """None if the game cannot say."""
    if not (screen := [game.units[key].cavalry or 0 for key in pursued(game, combat)]):
        return False
    cavalry = pursuing_cavalry(game, area, combat)
    return None if cavalry is None else cavalry > sum(screen)


def check_phase(scene: Scene[ItalyGame, Any], doing: str, *phases: Phase) -> None:
    if scene.game.phase and scene.game.phase not in phases:
        scene.refuse(f"It is the {scene.game.phase} phase, which is no time to {doing}.")


def check_moving_side(scene: Scene[ItalyGame, Any], nation: Nation, doing: str) -> None:
    if (side := scene.game.moving_side) and side != nation:
        scene.refuse(f"{titled(nation)} cannot {doing} now: {titled(side)} is the moving side.")


def in_combat_phase(game: ItalyGame) -> ItalyGame:
    """The first step of any combat closes the side's movement."""
    return evolve(game, phase="combat") if game.phase == "movement" else game


def with_pieces(game: ItalyGame, keys: Iterable[str], **fields: Any) -> ItalyGame:
    """These leaders and units changed alike. Any that has left the game is passed over."""
    wanted = set(keys)
    return evolve(
        game,
        leaders={k: evolve(v, **fields) if k in wanted else v for k, v in game.leaders.items()},
        units={k: evolve(v, **fields) if k in wanted else v for k, v in game.units.items()},
    )

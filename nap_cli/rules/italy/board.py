"""What several procedures ask of the board, and do to it."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Scene
from nap_cli.engine.rulebook import Rulebook
from nap_cli.engine.shapes import Refers
from nap_cli.engine.words import slug, titled
from nap_cli.game.entries import name_in
from nap_cli.game.italy import Combat, ItalyGame, Nation, Phase, enemy_of, places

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


def combats_due(game: ItalyGame, rules: Rulebook) -> list[str]:
    """Where both sides have units. A siege needs no combat until a relief force comes."""
    besieger = rules[Siege].besieger
    quiet = {
        area
        for area in besieged_by(game, besieger, rules) - game.combats.keys()
        if not any(unit.from_ for unit in game.units_at(area, enemy_of(besieger)).values())
    }
    decided = {area for area, combat in game.combats.items() if combat.loser}
    return sorted(game.held_by("france") & game.held_by("austria") - quiet - decided)


def retreats_due(game: ItalyGame) -> list[str]:
    combats = game.combats.items()
    return [
        area
        for area, combat in combats
        if combat.loser and not combat.retreated and game.units_at(area, combat.loser)
    ]


def pursued(game: ItalyGame, combat: Combat) -> list[str]:
    return [key for key in combat.retreated if key in game.units]


def pursuing_cavalry(game: ItalyGame, area: str, combat: Combat) -> int:
    winners = game.units_at(area, enemy_of(combat.loser)) if combat.loser else {}
    return sum(unit.cavalry or 0 for unit in winners.values())


def can_pursue(game: ItalyGame, area: str, combat: Combat) -> bool:
    screen = [game.units[key].cavalry or 0 for key in pursued(game, combat)]
    return bool(screen) and pursuing_cavalry(game, area, combat) > sum(screen)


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

"""Questions about a 1796 game, and changes to it, that several procedures share."""

from typing import Annotated, Any, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Scene
from nap_cli.games.common.sides import side_in
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy.hits import has_strength
from nap_cli.games.italy.state import PARTS, Combat, ItalyGame, Nation, Part, Phase, Unit, places
from nap_cli.records.annotations import Refers
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, titled
from nap_cli.text.matching import slug

AreaName = Annotated[str, Refers(among=places)]
PieceName = Annotated[str, Refers("leaders", "units")]


@frozen
class Siege:
    RULE: ClassVar[str] = "italy.siege"
    fortress: str
    besieger: Part


def besieged_by(game: ItalyGame, nation: Nation, rules: Rulebook) -> set[str]:
    """The fortress's area, in a set, if this nation is besieging it."""
    siege = rules[Siege]
    if nation != side_in(siege.besieger, PARTS, rules):
        return set()
    fortress = slug(siege.fortress)
    return {
        area
        for area in game.held_by(game.enemy_of(nation))
        if fortress in (slug(area), slug(name_in(game.areas, area)))
        for stated in [game.area(area).besieged]
        if (bool(game.units_at(area, nation)) if stated is None else stated)
    }


def able_to_attack(game: ItalyGame, area: str) -> list[Nation]:
    """The sides that face enemy units there, with more than a garrison."""
    return [
        nation
        for nation in game.sides
        if game.units_at(area, game.enemy_of(nation))
        and not all(unit.garrison for unit in game.units_at(area, nation).values())
    ]


def known_attacker(game: ItalyGame, area: str) -> Nation | None:
    """Who attacks here: as recorded, else the moving side, else the only side that fits."""
    if area in game.combats:
        return game.combats[area].attacker
    came = list({unit.nation for unit in game.units.values() if unit.at == area and unit.from_})
    likely = came or able_to_attack(game, area)
    return game.moving_side or (likely[0] if len(likely) == 1 else None)


def can_be_fought(game: ItalyGame, area: str) -> bool:
    """Whether the attacker has units here that can attack, and an enemy to attack."""
    able, attacker = able_to_attack(game, area), known_attacker(game, area)
    return attacker in able if attacker else bool(able)


def combats_due(game: ItalyGame, rules: Rulebook) -> list[str]:
    """Where the moving side must attack. A siege needs no combat until a relief force comes."""
    if game.phase in ("command", "rally"):
        return []
    besieger = side_in(rules[Siege].besieger, PARTS, rules)
    quiet = {
        area
        for area in besieged_by(game, besieger, rules) - game.combats.keys()
        if not any(
            u.from_ or u.tried_guns for u in game.units_at(area, game.enemy_of(besieger)).values()
        )
    }
    decided = {area for area, combat in game.combats.items() if combat.loser}
    return sorted(
        a for a in game.held_by(game.sides[0]) - quiet - decided if can_be_fought(game, a)
    )


def retreats_due(game: ItalyGame) -> list[str]:
    """The areas whose loser is still to retreat."""
    return [
        area
        for area, combat in game.combats.items()
        if combat.loser and not combat.retreated
        if fighting_units(game, area, combat.loser, attacks=combat.loser == combat.attacker)
    ]


def fighting_units(game: ItalyGame, area: str, nation: Nation, *, attacks: bool) -> list[str]:
    """The nation's units that fight here. A garrison takes no part in an attack."""
    return [k for k, unit in game.units_at(area, nation).items() if not (attacks and unit.garrison)]


def pursued(game: ItalyGame, combat: Combat) -> list[str]:
    """The units that retreated from this combat and are still in the game."""
    return [key for key in combat.retreated if key in game.units]


def pursuing_cavalry(game: ItalyGame, area: str, combat: Combat) -> int | None:
    """The winner's cavalry SP, or None if the game lacks the strength of any of its units."""
    winners = game.units_at(area, game.enemy_of(combat.loser)).values() if combat.loser else ()
    return sum(unit.cavalry or 0 for unit in winners) if all(map(has_strength, winners)) else None


def can_pursue(game: ItalyGame, area: str, combat: Combat) -> bool | None:
    """Whether the winner has more cavalry than the loser, or None if the game cannot say."""
    if not (screen := [game.units[key].cavalry or 0 for key in pursued(game, combat)]):
        return False
    cavalry = pursuing_cavalry(game, area, combat)
    return None if cavalry is None else cavalry > sum(screen)


def pursuits_open(game: ItalyGame) -> list[str]:
    """The areas whose winner may still pursue."""
    return [area for area, combat in game.combats.items() if can_pursue(game, area, combat)]


def arms_of(unit: Unit) -> str:
    """The unit's strength points in short, such as "4 inf 1 art"."""
    arms = {"inf": unit.infantry, "cav": unit.cavalry, "art": unit.artillery}
    return " ".join(f"{points} {arm}" for arm, points in arms.items() if points)


def describe(game: ItalyGame, key: str) -> str:
    """A leader's ratings, or a unit's strength and state."""
    if leader := game.leaders.get(key):
        return f"leader, strategic {leader.strategic}, tactical {leader.tactical}"
    unit = game.units[key]
    notes = [arms_of(unit)]
    if unit.hits:
        notes.append(counted(unit.hits, "hit"))
    if unit.out_of_command:
        notes.append("out of command")
    return ", ".join(notes)


def check_phase(scene: Scene[ItalyGame, Any], doing: str, *phases: Phase) -> None:
    """Refuse the action outside these phases, if the game tracks phases."""
    if scene.game.phase and scene.game.phase not in phases:
        scene.refuse(f"It is the {scene.game.phase} phase, which is no time to {doing}.")


def check_moving_side(scene: Scene[ItalyGame, Any], nation: Nation, doing: str) -> None:
    """Refuse the action to the side that is not moving."""
    if (side := scene.game.moving_side) and side != nation:
        scene.refuse(f"{titled(nation)} cannot {doing} now: {titled(side)} is the moving side.")


def in_combat_phase(game: ItalyGame) -> ItalyGame:
    """End the side's movement phase, if the game tracks phases."""
    return evolve(game, phase="combat") if game.phase == "movement" else game

"""What the positions in a game say. Shapely is imported only once there are two to compare."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Unknown
from nap_cli.games.battalion.procedures.units import bases_of
from nap_cli.games.battalion.state import Bases, BattalionGame, Formation, RosterEntry
from nap_cli.games.common.distance import Distance, Point
from nap_cli.games.common.scale import converted
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook

if TYPE_CHECKING:
    from nap_cli.games.battalion.geometry import Bearing, Block, CommandPath


@frozen
class Sizes:
    base_depth: Distance
    officer_base: Distance
    frontage: Mapping[Formation, Bases]

    def __attrs_post_init__(self) -> None:
        if not self.base_depth.amount:
            raise ValueError("base_depth must be more than 0.")


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.positions"
    sizes: Sizes
    clearance: Annotated[int, Between(0, 9)]


def is_placed(entry: RosterEntry) -> bool:
    return entry.unit.at is not None and entry.unit.facing is not None


def missing_position(*units: RosterEntry, decides: bool = True) -> Unknown | None:
    missing = next((entry for entry in units if not is_placed(entry)), None)
    return missing and Unknown(f"The game has no position and facing for {missing.name}", decides)


def _widths(distance: Distance, rules: Rulebook) -> float:
    return float(converted(distance, "bw", rules).amount)


def _spot(point: Point, rules: Rulebook) -> tuple[float, float]:
    return _widths(point.east, rules), _widths(point.north, rules)


def _block(entry: RosterEntry, rules: Rulebook) -> "Block":
    from nap_cli.games.battalion.geometry import Block

    unit, sizes = entry.unit, rules[Rules].sizes
    assert unit.at is not None and unit.facing is not None
    bases = bases_of(unit, rules)
    files = min(bases, unit.frontage or sizes.frontage[unit.formation_now])
    depth = _widths(sizes.base_depth, rules)
    return Block(_spot(unit.at, rules), float(unit.facing), bases, files, depth)


def gap(one: RosterEntry, other: RosterEntry, rules: Rulebook) -> Fraction:
    """In base widths, between two placed units."""
    from nap_cli.games.battalion import geometry

    return geometry.gap(_block(one, rules), _block(other, rules))


def nearest_enemy(game: BattalionGame, entry: RosterEntry, rules: Rulebook) -> RosterEntry | None:
    placed = filter(is_placed, game.enemies_of(entry))
    return min(placed, key=lambda enemy: gap(entry, enemy, rules), default=None)


def bearing(entry: RosterEntry, other: RosterEntry, rules: Rulebook) -> "Bearing":
    from nap_cli.games.battalion import geometry

    return geometry.bearing(_block(entry, rules), _block(other, rules))


def command_path(
    game: BattalionGame, officer: Point, entry: RosterEntry, rules: Rulebook
) -> "CommandPath":
    from nap_cli.games.battalion import geometry

    sizes, clearance = rules[Rules].sizes, rules[Rules].clearance
    enemies = [_block(enemy, rules) for enemy in game.enemies_of(entry) if is_placed(enemy)]
    radius = _widths(sizes.officer_base, rules) / 2
    unit = _block(entry, rules)
    return geometry.command_path(_spot(officer, rules), radius, unit, enemies, clearance)

"""What the positions in a game say. Shapely is imported only once there are two to compare."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Unknown
from nap_cli.games.battalion.procedures.units import bases_of
from nap_cli.games.battalion.state import Bases, BattalionGame, Formation, Posted
from nap_cli.games.common.distance import Distance, Point
from nap_cli.games.common.scale import converted
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook

if TYPE_CHECKING:
    from nap_cli.games.battalion.geometry import Bearing, Block, Path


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


def is_placed(posted: Posted) -> bool:
    return posted.unit.at is not None and posted.unit.facing is not None


def unplaced(*units: Posted, decides: bool = True) -> Unknown | None:
    missing = next((posted for posted in units if not is_placed(posted)), None)
    return missing and Unknown(f"The game has no position and facing for {missing.name}", decides)


def _widths(distance: Distance, rules: Rulebook) -> float:
    return float(converted(distance, "bw", rules).amount)


def _spot(point: Point, rules: Rulebook) -> tuple[float, float]:
    return _widths(point.east, rules), _widths(point.north, rules)


def _block(posted: Posted, rules: Rulebook) -> "Block":
    from nap_cli.games.battalion.geometry import Block

    unit, sizes = posted.unit, rules[Rules].sizes
    assert unit.at is not None and unit.facing is not None
    bases = bases_of(unit, rules)
    files = min(bases, unit.frontage or sizes.frontage[unit.stands_in])
    depth = _widths(sizes.base_depth, rules)
    return Block(_spot(unit.at, rules), float(unit.facing), bases, files, depth)


def gap(one: Posted, other: Posted, rules: Rulebook) -> Fraction:
    """In base widths, between two placed units."""
    from nap_cli.games.battalion import geometry

    return geometry.gap(_block(one, rules), _block(other, rules))


def nearest_enemy(game: BattalionGame, posted: Posted, rules: Rulebook) -> Posted | None:
    placed = filter(is_placed, game.enemies_of(posted))
    return min(placed, key=lambda enemy: gap(posted, enemy, rules), default=None)


def bearing(posted: Posted, other: Posted, rules: Rulebook) -> "Bearing":
    from nap_cli.games.battalion import geometry

    return geometry.bearing(_block(posted, rules), _block(other, rules))


def command_path(game: BattalionGame, officer: Point, posted: Posted, rules: Rulebook) -> "Path":
    from nap_cli.games.battalion import geometry

    sizes, clearance = rules[Rules].sizes, rules[Rules].clearance
    enemies = [_block(enemy, rules) for enemy in game.enemies_of(posted) if is_placed(enemy)]
    radius = _widths(sizes.officer_base, rules) / 2
    unit = _block(posted, rules)
    return geometry.command_path(_spot(officer, rules), radius, unit, enemies, clearance)

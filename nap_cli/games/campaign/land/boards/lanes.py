"""The lanes board: three lanes, each with a rank for either side and open ground between.

No unit ever enters the enemy's rank, for the lane is broken before that rank is empty. So each
side knows six areas: `left`, `centre` and `right`, and the `-forward` area ahead of each.
"""

from bisect import insort
from itertools import chain
from operator import attrgetter

from nap_cli.games.campaign.land.battle.state import Army, Fight, Piece
from nap_cli.games.campaign.land.boards.base import RESERVE, AsTarget, Board
from nap_cli.rulebook.rulebook import Rulebook

LANES = ("left", "centre", "right")
FORWARD = {lane: f"{lane}-forward" for lane in LANES}
LANE_OF = {area: lane for lane in LANES for area in (lane, FORWARD[lane])}
BESIDE = {"left": ("centre",), "centre": ("left", "right"), "right": ("centre",)}

_id = attrgetter("id")


def is_mobile(piece: Piece) -> bool:
    return piece.arm == "cavalry" or piece.type == "horse-artillery"


class Lanes(Board):
    collapse = "broken-lane"

    def __init__(self, fight: Fight, rules: Rulebook) -> None:
        super().__init__(fight, rules)
        self.areas = {
            army: {
                area: [p for p in sorted(army.pieces, key=_id) if p.at == area] for area in LANE_OF
            }
            for army in fight.armies
        }
        self._arms = {
            army: {area: _count_arms(pieces) for area, pieces in areas.items()}
            for army, areas in self.areas.items()
        }

    def places(self, army: Army) -> list[str]:
        return list(LANE_OF)

    def fielded(self, army: Army) -> list[Piece]:
        return [piece for area in self.areas[army].values() for piece in area]

    def in_lane(self, army: Army, lane: str) -> list[Piece]:
        return self.areas[army][lane] + self.areas[army][FORWARD[lane]]

    def count(self, army: Army, lane: str) -> int:
        areas = self.areas[army]
        return len(areas[lane]) + len(areas[FORWARD[lane]])

    def put(self, army: Army, piece: Piece, at: str | None) -> None:
        if piece.at:
            self.areas[army][piece.at].remove(piece)
        if at:
            insort(self.areas[army][at], piece, key=_id)
        for area in filter(None, (piece.at, at)):
            self._arms[army][area] = _count_arms(self.areas[army][area])
        piece.at = at

    def has_room(self, army: Army, area: str) -> bool:
        return len(self.areas[army][area]) < self.limits.lanes.area_holds

    def has_room_in_reserve(self, army: Army) -> bool:
        most = self.limits.lanes.reserve_holds
        return len(army.pieces) <= most or len(army.reserve) < most

    def openings(self, army: Army) -> list[str]:
        """The last units are kept for the lanes that are still empty."""
        empty = [lane for lane in LANES if not self.in_lane(army, lane)]
        if empty and len(army.reserve) <= len(empty):
            return empty
        return [lane for lane in LANES if self.has_room(army, lane)]

    def is_broken(self, army: Army) -> bool:
        areas = self.areas[army]
        return not all(areas[lane] or areas[FORWARD[lane]] for lane in LANES)

    def ready(self, army: Army) -> list[Piece]:
        pieces = chain(*self.areas[army].values(), army.reserve)
        return [piece for piece in pieces if not piece.acted]

    def can_act(self, army: Army) -> bool:
        for piece in army.pieces:
            if piece.at and not piece.acted:
                return True
        return not all(piece.acted for piece in army.reserve)

    def ahead(self, army: Army, area: str) -> list[Piece]:
        """The enemy units in the next area of the lane."""
        enemy = self.areas[self.fight.foe(army)]
        return enemy[FORWARD[area]] if area in FORWARD else enemy[LANE_OF[area]]

    def moves(self, army: Army, piece: Piece) -> list[str]:
        at = piece.at
        if piece.state != "steady" or (piece.square and self.faces_cavalry(army, piece)):
            return []
        if at is None:
            return [lane for lane in LANES if self.has_room(army, lane)]
        # Every forward area adjoins the enemy, so there is no move from one to another.
        if at not in FORWARD:
            return [LANE_OF[at]] if self.has_room(army, LANE_OF[at]) else []
        engaged = bool(self.ahead(army, at))
        moves = [FORWARD[at]] if not engaged and self.has_room(army, FORWARD[at]) else []
        if self.count(army, at) > 1:
            moves += [
                lane
                for lane in BESIDE[at]
                if self.has_room(army, lane) and not (engaged and self.ahead(army, lane))
            ]
            moves += [RESERVE] * self.has_room_in_reserve(army)
        return moves

    def shifts(self, army: Army, piece: Piece) -> list[str]:
        """Ground is gained and given up only by a unit's own action."""
        forward = FORWARD.values()
        return (
            [] if piece.at in forward else [p for p in self.moves(army, piece) if p not in forward]
        )

    def targets(self, army: Army, piece: Piece) -> list[Piece]:
        if piece.at is None:
            return []
        if piece.arm == "artillery" and piece.at in FORWARD:
            return self.in_lane(self.fight.foe(army), piece.at)
        return list(self.ahead(army, piece.at))

    def reach(self, army: Army, piece: Piece, target: Piece) -> tuple[int, bool]:
        if piece.at in FORWARD and target.at in FORWARD:
            return 2, bool(self.areas[army][FORWARD[piece.at]])
        return 1, False

    def faces_cavalry(self, army: Army, piece: Piece) -> bool:
        ahead = self.ahead(army, piece.at) if piece.at else ()
        return any(other.arm == "cavalry" for other in ahead)

    def other_arms(self, army: Army, piece: Piece) -> int:
        return self._arms[army][piece.at or ""] - 1

    def as_target(self, army: Army, piece: Piece) -> AsTarget:
        arm, cv, disordered, square, screened, other_arms = self.as_attacker(army, piece)
        stackmates = len(self.areas[army][piece.at or ""]) - 1
        return arm, cv, disordered, square, screened, piece.tired, 0, 0, stackmates, other_arms


def _count_arms(pieces: list[Piece]) -> int:
    return len({piece.arm for piece in pieces})

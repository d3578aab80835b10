"""How nap plays a side on the lanes board."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from nap_cli.games.campaign.land.ai.attack_values import STANCES
from nap_cli.games.campaign.land.ai.line import WORTHWHILE, Doctrine, strength
from nap_cli.games.campaign.land.battle.legal_orders import PASS_ALL, BattleOrder
from nap_cli.games.campaign.land.battle.state import Army, Piece
from nap_cli.games.campaign.land.boards.base import RESERVE, AsAttacker, Board
from nap_cli.games.campaign.land.boards.lanes import (
    BESIDE,
    FORWARD,
    LANE_OF,
    LANES,
    Lanes,
    is_mobile,
)

# By the units in a lane: the worth of adding one to it, and of an attack on the enemy's.
_RELIEF = {1: 1.5, 2: 0.45, 3: 0.12}
_PRESSURE = {1: 3.0, 2: 1.5}
_SPARE = 4  # a lane with this many can give one up
_ADVANCE = 0.04
_CHARGE = 0.1
_OVERWHELMING = 1.5
_PATIENCE = 1  # the rounds for which a side waits to be attacked

Plan = tuple[float, str, Piece | None]  # what it is worth, and its place or its target
Plans = dict[object, Plan]
_NO_TARGET: Plan = 0.0, "", None


class Needs(NamedTuple):
    """What it is worth to join a lane, from the next one or from the reserve, which is None."""

    relief: dict[tuple[str | None, str], float]
    greatest: dict[str | None, float]  # by the place that is left


@lru_cache(maxsize=4096)
def _needs(counts: tuple[int, ...]) -> Needs:
    held = dict(zip(LANES, counts, strict=True))
    relief: dict[tuple[str | None, str], float] = {}
    for lane, count in held.items():
        relief[None, lane] = _RELIEF.get(count, 2 * WORTHWHILE)
        for at in BESIDE[lane]:
            evens_up = held[at] > count + 1 and (held[at] >= _SPARE or count == 1)
            relief[at, lane] = _RELIEF.get(count, 0.0) / 2 if evens_up else 0.0
    greatest = {at: max(w for (left, _), w in relief.items() if left == at) for at, _ in relief}
    return Needs(relief, greatest)


class LaneDoctrine(Doctrine):
    board: Lanes

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        # Each army's best attacks, for as long as their lane is unchanged. Its areas share them.
        self._attacks: dict[Army, dict[str, Plans]] = {}
        for army in self.fight.armies:
            by_lane: dict[str, Plans] = {lane: {} for lane in LANES}
            self._attacks[army] = {area: by_lane[lane] for area, lane in LANE_OF.items()}
        # The best moves, and where units are needed, until any unit leaves its place.
        self._moves: Plans = {}
        self._needs_of: dict[Army, Needs] = {}

    def reconsider(self, changed: Iterable[Piece | None]) -> None:
        for piece in filter(None, changed):
            self.weighed.pop(piece, None)
            if piece.at:
                for attacks in self._attacks.values():
                    attacks[piece.at].clear()
        if self.fight.round <= _PATIENCE:  # until then an advance hangs on the lane's strength
            self._moves.clear()

    def reconsider_tired(self, army: Army, piece: Piece) -> None:
        self.weighed.pop(piece, None)
        self._attacks[self.fight.foe(army)][piece.at or ""].clear()

    def reconsider_places(self, army: Army, *places: str | None) -> None:
        self._moves.clear()
        self._needs_of.clear()
        for place in filter(None, places):
            for attacks in self._attacks.values():
                attacks[place].clear()
            for piece in self.board.areas[army][place]:
                self.weighed.pop(piece, None)

    def reconsider_all(self) -> None:
        for army in self.fight.armies:
            self.reconsider_places(army, *LANE_OF)
        super().reconsider_all()

    def fill(self, army: Army) -> BattleOrder | None:
        board, reserve = self.board, [piece for piece in army.reserve if not piece.acted]
        openings = board.openings(army)
        if not openings or not reserve:
            return None
        lane = min(openings, key=lambda lane: board.count(army, lane))
        arms = [piece.arm for piece in board.in_lane(army, lane)]
        mounted, thin = "cavalry" in arms, len(arms) < 3
        piece = self.call_up(army, reserve, arms * 2, mounted=mounted, thin=thin, bare=not arms)
        return BattleOrder("move", piece, lane) if piece else None

    def act(self, army: Army) -> BattleOrder:
        ready = self.ready(army)
        attacks, spare = self._attacks[army], self._needs(army).greatest
        most, best = WORTHWHILE, None
        behind = []
        for piece in ready:
            if not (at := piece.at):
                behind.append(piece)
                continue
            plan = attacks[at].get(piece) or self._attack_of_like_unit(army, piece, attacks[at])
            if plan[0] > most:
                most, best = plan[0], (piece, plan)
            # A unit that has a target never falls back, and leaves only to help a neighbour.
            if (plan is _NO_TARGET and at in FORWARD and most < _CHARGE) or spare.get(at, 0) > most:
                plan = self._move_of_like_unit(army, piece)
                if plan[0] > most:
                    most, best = plan[0], (piece, plan)
        if behind and spare[None] > most and (waiting := self._next_up(army, behind)):
            plan = self._move_of_like_unit(army, waiting)
            best = (waiting, plan) if plan[0] > most else best
        if best:
            piece, (_, place, target) = best
            return BattleOrder("attack" if target else "move", piece, place, target)
        # The reserve passes last, so that it can still answer a loss.
        if len(ready) == 1 or self.board.can_act(self.fight.foe(army)):
            return BattleOrder("pass", min(ready, key=lambda piece: piece.at is None))
        return PASS_ALL

    def _next_up(self, army: Army, reserve: list[Piece]) -> Piece | None:
        fewest = min(self.board.count(army, lane) for lane in LANES)
        return self.call_up(army, reserve, [], mounted=True, thin=fewest < 2, bare=not fewest)

    def _attack_of_like_unit(self, army: Army, piece: Piece, plans: Plans) -> Plan:
        """Units that are alike and stand together have the same best attack."""
        attacker = self.board.as_attacker(army, piece)
        plan = plans.get(like := (piece.at, attacker)) or self._best_attack(army, piece, attacker)
        plans[piece] = plans[like] = plan
        return plan

    def _best_attack(self, army: Army, piece: Piece, attacker: AsAttacker) -> Plan:
        board, weighed, enemy = self.board, self.weighed, self.fight.foe(army)
        targets = board.targets(army, piece)
        if not targets:
            return _NO_TARGET
        most, best, area = -inf, targets[0], None
        for target in targets:
            if target not in weighed:
                weighed[target] = self.gains[board.as_target(enemy, target)]
            if target.at != area:
                area, stance = target.at, STANCES[attacker, *board.reach(army, piece, target)]
            if (gain := weighed[target][stance]) > most:
                most, best = gain, target
        pressure = _PRESSURE.get(board.count(enemy, LANE_OF[area or ""]), 1.0)
        return most * pressure, "", best

    def _move_of_like_unit(self, army: Army, piece: Piece) -> Plan:
        like = army, piece.at, piece.type, piece.state, piece.square
        return self._moves.get(like) or self._moves.setdefault(like, self._best_move(army, piece))

    def _best_move(self, army: Army, piece: Piece) -> Plan:
        board, relief, most, best = self.board, self._needs(army).relief, 0.0, ""
        for place in board.moves(army, piece):
            if (piece.at, place) in relief:
                worth = relief[piece.at, place]
            elif place in FORWARD or place == RESERVE or board.targets(army, piece):
                continue
            else:
                worth = (_CHARGE if is_mobile(piece) else _ADVANCE) * self._advances(army, place)
            if worth > most:
                most, best = worth, place
        return most, best, None

    def _needs(self, army: Army) -> Needs:
        if army not in self._needs_of:
            held = tuple([self.board.count(army, lane) for lane in LANES])
            self._needs_of[army] = _needs(held)
        return self._needs_of[army]

    def _advances(self, army: Army, area: str) -> bool:
        """Whoever closes the gap is struck first, so a side waits until it has a reason not to."""
        board, enemy, lane = self.board, self.fight.foe(army), LANE_OF[area]
        if board.areas[army][area] or self.fight.round > _PATIENCE:
            return True
        own, theirs = board.in_lane(army, lane), board.in_lane(enemy, lane)
        guns = [sum(piece.arm == "artillery" for piece in side) for side in (own, theirs)]
        return guns[0] < guns[1] or strength(own) >= _OVERWHELMING * strength(theirs)

    def is_brittle(self, army: Army) -> bool:
        wanting = sum(max(0, 2 - self.board.count(army, lane)) for lane in LANES)
        return wanting > len(army.reserve)

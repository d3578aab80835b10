"""How nap plays a side on the lanes board."""

from collections.abc import Iterator

from nap_cli.games.campaign.land.ai.attack_values import STANCES
from nap_cli.games.campaign.land.ai.line import WORTHWHILE, Doctrine, strength
from nap_cli.games.campaign.land.battle.legal_orders import PASS_ALL, BattleOrder
from nap_cli.games.campaign.land.battle.state import Army, Piece
from nap_cli.games.campaign.land.boards.base import RESERVE
from nap_cli.games.campaign.land.boards.lanes import FORWARD, LANE_OF, LANES, Lanes, is_mobile

# By the units in a lane: the worth of adding one to it, and of an attack on the enemy's.
_RELIEF = {1: 1.5, 2: 0.45, 3: 0.12}
_PRESSURE = {1: 3.0, 2: 1.5}
_SPARE = 4  # a lane with this many can give one up
_ADVANCE = 0.04
_CHARGE = 0.1
_OVERWHELMING = 1.5
_PATIENCE = 1  # the rounds for which a side waits to be attacked


class LaneDoctrine(Doctrine):
    board: Lanes

    def fill(self, army: Army) -> BattleOrder | None:
        board, reserve = self.board, [piece for piece in army.reserve if not piece.acted]
        openings = board.openings(army)
        if not openings or not reserve:
            return None
        lane = min(openings, key=lambda lane: len(board.in_lane(army, lane)))
        arms = [piece.arm for piece in board.in_lane(army, lane)]
        piece = self.call_up(army, reserve, arms * 2, mounted="cavalry" in arms, thin=len(arms) < 3)
        return BattleOrder("move", piece, lane) if piece else None

    def act(self, army: Army) -> BattleOrder:
        ready = self.ready(army)
        behind = [piece for piece in ready if piece.at is None]
        waiting = self._next_up(army, behind) if behind else None
        # Units that are alike and stand together have the same plans, so the first speaks for all.
        unlike: dict[tuple[object, ...], Piece] = {}
        for p in ready:
            if p.at or p is waiting:
                key = p.at, p.type, p.cv, p.state, p.square, p.skirmishers or p.skirmish_order
                unlike.setdefault(key, p)
        self.weighed.clear()  # on this board a unit's neighbours change what it is as a target
        value, order = 0.0, PASS_ALL
        for piece in unlike.values():
            for worth, place, target in self._plans(army, piece):
                if worth > value:
                    value = worth
                    order = BattleOrder("attack" if target else "move", piece, place, target)
        if value > WORTHWHILE:
            return order
        # The reserve passes last, so that it can still answer a loss.
        if len(ready) == 1 or self.board.can_act(self.fight.foe(army)):
            return BattleOrder("pass", min(ready, key=lambda piece: piece.at is None))
        return PASS_ALL

    def _next_up(self, army: Army, reserve: list[Piece]) -> Piece | None:
        thin = min(len(self.board.in_lane(army, lane)) for lane in LANES) < 2
        return self.call_up(army, reserve, [], mounted=True, thin=thin)

    def _plans(self, army: Army, piece: Piece) -> Iterator[tuple[float, str, Piece | None]]:
        """The worth of each thing that a unit may do, with the place or the target of it."""
        board, weighed = self.board, self.weighed
        targets = board.targets(army, piece)
        if targets and piece.at:
            enemy, attacker = self.fight.foe(army), board.as_attacker(army, piece)
            pressure = _PRESSURE.get(len(board.in_lane(enemy, LANE_OF[piece.at])), 1.0)
            for target in targets:
                if target not in weighed:
                    weighed[target] = self.gains[board.as_target(enemy, target)]
                stance = STANCES[attacker, *board.reach(army, piece, target)]
                yield weighed[target][stance] * pressure, "", target
            if piece.at not in FORWARD:
                return  # no unit falls back while it has a target
        for place in board.moves(army, piece):
            if place in FORWARD and (piece.at is None or piece.at in FORWARD):
                yield self._relief(army, piece, place), place, None
            elif place not in (*LANES, RESERVE) and not targets and self._advances(army, place):
                yield _CHARGE if is_mobile(piece) else _ADVANCE, place, None

    def _relief(self, army: Army, piece: Piece, lane: str) -> float:
        """The worth of joining a lane, from the reserve or from the next one."""
        held = len(self.board.in_lane(army, lane))
        if piece.at is None:
            return _RELIEF.get(held, 2 * WORTHWHILE)
        left = len(self.board.in_lane(army, piece.at))
        evens_up = left > held + 1 and (left >= _SPARE or held == 1)
        return _RELIEF.get(held, 0.0) / 2 if evens_up else 0.0

    def _advances(self, army: Army, area: str) -> bool:
        """Whoever closes the gap is struck first, so a side waits until it has a reason not to."""
        board, enemy, lane = self.board, self.fight.foe(army), LANE_OF[area]
        if board.areas[army][area] or self.fight.round > _PATIENCE:
            return True
        own, theirs = board.in_lane(army, lane), board.in_lane(enemy, lane)
        guns = [sum(piece.arm == "artillery" for piece in side) for side in (own, theirs)]
        return guns[0] < guns[1] or strength(own) >= _OVERWHELMING * strength(theirs)

    def is_brittle(self, army: Army) -> bool:
        wanting = sum(max(0, 2 - len(self.board.in_lane(army, lane))) for lane in LANES)
        return wanting > len(army.reserve)

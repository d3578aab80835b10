"""How nap plays a side on the lanes board."""

from collections.abc import Iterator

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
        plans = (
            plan
            for piece in ready
            if piece.at or piece is waiting
            for plan in self._plans(army, piece)
        )
        value, order = max(plans, key=lambda plan: plan[0], default=(0.0, PASS_ALL))
        if value > WORTHWHILE:
            return order
        # The reserve passes last, so that it can still answer a loss.
        if len(ready) == 1 or self.board.can_act(self.fight.foe(army)):
            return BattleOrder("pass", min(ready, key=lambda piece: piece.at is None))
        return PASS_ALL

    def _next_up(self, army: Army, reserve: list[Piece]) -> Piece | None:
        thin = min(len(self.board.in_lane(army, lane)) for lane in LANES) < 2
        return self.call_up(army, reserve, [], mounted=True, thin=thin)

    def _plans(self, army: Army, piece: Piece) -> Iterator[tuple[float, BattleOrder]]:
        board = self.board
        targets = board.targets(army, piece)
        if targets and piece.at:
            facing = len(board.in_lane(self.fight.foe(army), LANE_OF[piece.at]))
            for target in targets:
                gain = self.gain(army, piece, target) * _PRESSURE.get(facing, 1.0)
                yield gain, BattleOrder("attack", piece, "", target)
        for place in board.moves(army, piece):
            if place in FORWARD and (piece.at is None or piece.at in FORWARD):
                yield self._relief(army, piece, place), BattleOrder("move", piece, place)
            elif place not in (*LANES, RESERVE) and not targets and self._advances(army, place):
                yield _CHARGE if is_mobile(piece) else _ADVANCE, BattleOrder("move", piece, place)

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

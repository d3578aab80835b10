"""How nap plays a side on the lanes board."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from nap_cli.games.campaign.land.ai.line import WORTHWHILE, Doctrine, strength
from nap_cli.games.campaign.land.battle.legal_orders import PASS_ALL, BattleOrder
from nap_cli.games.campaign.land.battle.state import Army, Piece
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.boards.lanes import FORWARD, LANE_OF, LANES, Lanes, is_mobile

Plan = tuple[float, BattleOrder]  # an order, and its worth
_NO_PLAN: Plan = (0.0, PASS_ALL)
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

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        # Each unit's best attack and best move, until something that they rest on changes.
        self._attacks: dict[Piece, Plan] = {}
        self._moves: dict[Piece, Plan] = {}
        self._lanes: dict[str, list[object]] = {}

    def reconsider(self, changed: Iterable[Piece | None]) -> None:
        """An attack changes the plans in its lane, and a loss the moves in every lane too."""
        places = [piece.at for piece in changed if piece]
        if None in places:
            self._moves.clear()
        self._forget(LANE_OF[str(places[0])])

    def reconsider_all(self) -> None:
        self._moves.clear()
        for lane in LANES:
            now: list[object] = [(p, p.at, p.state, p.square, p.tired) for p in self._both(lane)]
            if now != self._lanes.get(lane):
                self._forget(lane)
                self._lanes[lane] = now

    def _both(self, lane: str) -> list[Piece]:
        return [piece for army in self.fight.armies for piece in self.board.in_lane(army, lane)]

    def _forget(self, lane: str) -> None:
        self._lanes.pop(lane, None)
        for piece in self._both(lane):
            self._attacks.pop(piece, None)
            self._moves.pop(piece, None)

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
        value, order = _NO_PLAN
        for piece in ready:
            if piece.at or piece is waiting:
                for plan in self._attack(army, piece), self._move(army, piece):
                    if plan[0] > value:
                        value, order = plan
        if value > WORTHWHILE:
            return order
        # The reserve passes last, so that it can still answer a loss.
        if len(ready) == 1 or self.board.can_act(self.fight.foe(army)):
            return BattleOrder("pass", min(ready, key=lambda piece: piece.at is None))
        return PASS_ALL

    def _next_up(self, army: Army, reserve: list[Piece]) -> Piece | None:
        thin = min(len(self.board.in_lane(army, lane)) for lane in LANES) < 2
        return self.call_up(army, reserve, [], mounted=True, thin=thin)

    def _attack(self, army: Army, piece: Piece) -> Plan:
        if piece.at is None:
            return _NO_PLAN
        if piece not in self._attacks:
            self._attacks[piece] = _NO_PLAN
            if targets := self.board.targets(army, piece):
                facing = len(self.board.in_lane(self.fight.foe(army), LANE_OF[piece.at]))
                gains = [self.gain(army, piece, target) for target in targets]
                attack = BattleOrder("attack", piece, "", targets[gains.index(max(gains))])
                self._attacks[piece] = max(gains) * _PRESSURE.get(facing, 1.0), attack
        return self._attacks[piece]

    def _move(self, army: Army, piece: Piece) -> Plan:
        if piece not in self._moves:
            self._moves[piece] = max(self._plans(army, piece), key=itemgetter(0), default=_NO_PLAN)
        return self._moves[piece]

    def _plans(self, army: Army, piece: Piece) -> Iterator[Plan]:
        board = self.board
        for place in board.moves(army, piece):
            if place in FORWARD and (piece.at is None or piece.at in FORWARD):
                yield self._relief(army, piece, place), BattleOrder("move", piece, place)
            elif (
                place in FORWARD.values()
                and not board.targets(army, piece)
                and self._advances(army, place)
            ):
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

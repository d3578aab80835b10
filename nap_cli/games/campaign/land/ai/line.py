"""How nap plays a side: what holds on either board, and its play on the line board.

It looks at nothing but the battle as it stands, so a battle that is taken up again goes on alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import repeat
from math import fsum, inf
from operator import indexOf

from nap_cli.games.campaign.land.ai.attack_values import STANCES, Memo, Stance, gains, worth
from nap_cli.games.campaign.land.battle.legal_orders import (
    DONE,
    PASS_ALL,
    BattleOrder,
    may_skirmish,
    pursuers_and_cover,
    recoverable,
)
from nap_cli.games.campaign.land.battle.state import Army, Piece
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.boards.line import NUMBERS, Line
from nap_cli.games.campaign.state.pieces import Arm

# The least gain that is worth tiring a unit for.
WORTHWHILE = 0.01
# Command and twice the CV: below this a recovery costs more than it is likely to bring.
_WORTH_RECOVERING = 7
_FITNESS = {"steady": 1.0, "disordered": 0.6, "routed": 0.2, "destroyed": 0.0}
_WORTH = [worth(cv) for cv in range(7)]
_OUTMATCHED = 0.62  # of the enemy's strength; fighting on from here seldom wins
_FALTERING = 0.75
_COMFORTABLE = 1.3
_THIN_LINE = 3

# Twice as quick as a subscript on a subclass of dict, and this is the battle's inner loop.
_LOOK_UP: Callable[[Memo[Stance, float], Stance], float] = Memo.__getitem__


def strength(pieces: list[Piece]) -> float:
    return fsum([_FITNESS[piece.state] * _WORTH[piece.cv] for piece in pieces])


def keenest(pieces: list[Piece], beside: list[Arm]) -> Piece:
    """The best unit to stand with these arms, since mixed arms support each other."""
    most, best = -inf, pieces[0]
    for p in pieces:
        skirmishes = p.skirmishers or p.skirmish_order or p.type == "horse-artillery"
        keenness = p.cv + (1.5 if skirmishes else 0.0) + (0.0 if p.type == "infantry" else 0.25)
        if keenness > most and (keenness := keenness - 0.5 * beside.count(p.arm)) > most:
            most, best = keenness, p
    return best


class Doctrine(ABC):
    def __init__(self, board: Board) -> None:
        self.board, self.fight = board, board.fight
        self.gains = gains(board.rules, board.fight.board)
        self._moment: object = None
        self._strengths: dict[Army, float] = {}
        # The gains against each unit as it now stands. Whatever changes a unit drops its entry.
        self.weighed: dict[Piece, Memo[Stance, float]] = {}

    def reconsider(self, changed: Iterable[Piece | None]) -> None:
        for piece in changed:
            if piece in self.weighed:
                del self.weighed[piece]

    def reconsider_tired(self, army: Army, piece: Piece) -> None:
        """It has attacked, and is otherwise as it was."""
        self.weighed.pop(piece, None)

    @abstractmethod
    def reconsider_places(self, army: Army, *places: str | None) -> None:
        """A unit has left or entered each of these."""

    def reconsider_all(self) -> None:
        self.weighed.clear()

    def gain(self, army: Army, piece: Piece, target: Piece) -> float:
        board = self.board
        stance = STANCES[board.as_attacker(army, piece), *board.reach(army, piece, target)]
        return self.gains[board.as_target(self.fight.foe(army), target)][stance]

    def ready(self, army: Army) -> list[Piece]:
        """The units that it may give an order to."""
        selected = self.fight.selected
        return [army.units[selected]] if selected and self.fight.moved else self.board.ready(army)

    def order(self, army: Army) -> BattleOrder:
        """Doctrine's next order, in a phase in which units take orders."""
        phase = self.fight.phase
        if phase == "act":
            return self.act(army)
        if phase == "reinforce":
            return self.reinforce(army)
        return self.deploy(army) if phase == "deploy" else self.surprise(army)

    def answer(self, army: Army) -> str:
        """Doctrine's choice after a round, to fight or retreat, or after the battle, to pursue."""
        if self.fight.phase == "retreat":
            return "retreat" if self.retreats(army) else "fight"
        pursuers, cover = pursuers_and_cover(self.fight, army)
        return "pursue" if len(pursuers) >= len(cover) else "decline"

    def best_first(self, army: Army, orders: list[BattleOrder]) -> list[BattleOrder]:
        """The orders with the attacks first, by their expected gain."""

        def gain(order: BattleOrder) -> float:
            piece, target = order.piece, order.target
            return self.gain(army, piece, target) if piece and target else -inf

        return sorted(orders, key=gain, reverse=True)

    def surprise(self, army: Army) -> BattleOrder:
        return BattleOrder("rout", min(army.reserve, key=lambda piece: piece.cv))

    def deploy(self, army: Army) -> BattleOrder:
        """Militia stays out of square, which is deadly under fire."""
        if army.grandes_bandes:
            for piece in army.pieces:
                if may_skirmish(army, piece):
                    return BattleOrder("skirmish", piece)
        return self.fill(army) or DONE

    def reinforce(self, army: Army) -> BattleOrder:
        return self.fill(army) or self._recover(army)

    def _recover(self, army: Army) -> BattleOrder:
        best = max(recoverable(self.board, army), key=lambda piece: piece.cv, default=None)
        promising = best and army.rating + 2 * best.cv >= _WORTH_RECOVERING
        return BattleOrder("recover", best) if promising else DONE

    def call_up(
        self,
        army: Army,
        reserve: list[Piece],
        beside: list[Arm],
        *,
        mounted: bool,
        thin: bool,
        bare: bool,
    ) -> Piece | None:
        """The unit to send in, or none if all that is left is better kept.

        A side that can afford to keeps the Guard, and for the pursuit all but the one cavalry
        unit that forces squares (`mounted`, if it has that). Napoleon's Guard shields him, so
        winning or not it goes in last, and only where the line is thin. Its last unit
        goes in only where the line is `bare`, since his fall would end the game.
        """

        def is_precious(piece: Piece) -> bool:
            return piece.type == "guard" or (mounted and piece.arm == "cavalry")

        best = keenest(reserve, beside)
        if not is_precious(best):
            return best
        shields = any(general.napoleon for general in army.generals)
        free = [piece for piece in reserve if not (shields and piece.type == "guard")]
        spare = (
            [piece for piece in free if not is_precious(piece)] if self.is_winning(army) else free
        )
        if not free and len(reserve) == 1 and not bare:
            return None
        if spare or thin:
            return keenest(spare or free or reserve, beside)
        return None

    def odds(self, army: Army) -> float:
        """Its strength against the enemy's. Outside the attacks only a recovery changes it."""
        fight, enemy = self.fight, self.fight.foe(army)
        moment = fight.round, fight.phase, army.tries, enemy.tries
        if fight.phase == "act" or moment != self._moment:
            self._moment = moment
            self._strengths = {side: strength(side.pieces) for side in fight.armies}
        return self._strengths[army] / (self._strengths[enemy] or 1)

    def is_winning(self, army: Army) -> bool:
        return self.odds(army) > _COMFORTABLE

    def retreats(self, army: Army) -> bool:
        odds = self.odds(army)
        return odds < _OUTMATCHED or (odds < _FALTERING and self.is_brittle(army))

    @abstractmethod
    def fill(self, army: Army) -> BattleOrder | None:
        """The next unit to bring out of the reserve, if any."""

    @abstractmethod
    def act(self, army: Army) -> BattleOrder: ...

    @abstractmethod
    def is_brittle(self, army: Army) -> bool:
        """Whether one more round might well break it."""


class LineDoctrine(Doctrine):
    board: Line

    def __init__(self, board: Line) -> None:
        super().__init__(board)
        # On this board a unit's stance changes only with its state and its square.
        self._stances: Memo[tuple[Piece, str, bool], Stance] = Memo(self._stance)

    def _stance(self, key: tuple[Piece, str, bool]) -> Stance:
        army = self.fight.attacker if key[0] in self.fight.attacker.pieces else self.fight.defender
        return STANCES[self.board.as_attacker(army, key[0]), 1, False]

    def reconsider_places(self, army: Army, *places: str | None) -> None:
        for place in filter(None, places):
            self.reconsider(self.board.neighbours(army, place))

    def fill(self, army: Army) -> BattleOrder | None:
        board = self.board
        gaps = board.openings(army)
        fresh = [piece for piece in army.reserve if not piece.acted] if gaps else []
        if not fresh:
            return None
        line = board.fielded(army)
        # An unbroken line, of mixed arms, gives each unit the most support.
        place = gaps[0]
        if gaps[1:]:
            middle = board.middle(army)
            place = min([(abs(NUMBERS[gap] - middle), gap) for gap in gaps])[1]
        beside = [piece.arm for piece in board.neighbours(army, place) if piece]
        mounted = "cavalry" in [piece.arm for piece in line]
        thin = len(line) < 2 * _THIN_LINE
        piece = self.call_up(army, fresh, beside, mounted=mounted, thin=thin, bare=not line)
        return BattleOrder("move", piece, place) if piece else None

    def act(self, army: Army) -> BattleOrder:
        board, enemy, ready = self.board, self.fight.foe(army), self.ready(army)
        stance_of = self._stances.__getitem__
        targets, weighed = board.fielded(enemy), self.weighed
        for target in targets:
            if target not in weighed:
                weighed[target] = self.gains[board.as_target(enemy, target)]
        by_target = list(map(weighed.__getitem__, targets))
        most, best = WORTHWHILE, None
        for stance, piece in {stance_of((p, p.state, p.square)): p for p in ready}.items():
            gain = max(map(_LOOK_UP, by_target, repeat(stance)))
            if gain > most:
                most, best = gain, (piece, stance)
        if best:
            place = indexOf(map(_LOOK_UP, by_target, repeat(best[1])), most)
            return BattleOrder("attack", best[0], "", targets[place])
        # A target may yet tire or fall into disorder, so units pass one by one while that can be.
        waits = len(ready) == 1 or board.can_act(enemy)
        return BattleOrder("pass", ready[0]) if waits else PASS_ALL

    def is_brittle(self, army: Army) -> bool:
        return len(self.board.fielded(army)) + len(army.reserve) <= _THIN_LINE

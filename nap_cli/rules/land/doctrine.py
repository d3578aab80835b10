"""How nap plays a side: what holds on either board, and its play on the line board.

It looks at nothing but the battle as it stands, so a battle that is taken up again goes on alike.
"""

from abc import ABC, abstractmethod

from nap_cli.rules.land.boards import Board
from nap_cli.rules.land.field import Army, Piece
from nap_cli.rules.land.line import NUMBERS, Line
from nap_cli.rules.land.orders import DONE, PASS_ALL, Order, may_skirmish, recoverable
from nap_cli.rules.land.prospects import Gains, gains, worth

# The least gain that is worth tiring a unit for.
WORTHWHILE = 0.01
# Command and twice the CV: below this a recovery costs more than it is likely to bring.
_WORTH_RECOVERING = 7
_FITNESS = {"steady": 1.0, "disordered": 0.6, "routed": 0.2, "destroyed": 0.0}
_OUTMATCHED = 0.45  # of the enemy's strength
_FALTERING = 0.85
_THIN_LINE = 3


def strength(pieces: list[Piece]) -> float:
    return sum(_FITNESS[piece.state] * worth(piece.cv) for piece in pieces)


def keenness(piece: Piece, cavalry_fielded: bool) -> float:
    """Who goes in first. One cavalry unit is enough to force squares; the rest wait to pursue."""
    if piece.type == "guard":
        return -20.0
    if piece.arm == "cavalry":
        return piece.cv + (-10.0 if cavalry_fielded else 1.0)
    fights_well = piece.skirmishers or piece.skirmish_order or piece.type == "horse-artillery"
    return piece.cv + 1.5 * fights_well + 0.25 * (piece.arm == "artillery")


class Doctrine(ABC):
    def __init__(self, board: Board) -> None:
        self.board, self.fight = board, board.fight
        self._gains: dict[tuple[int, int], Gains] = {}

    def gains(self, army: Army) -> Gains:
        ratings = army.rating, self.fight.foe(army).rating
        if ratings not in self._gains:
            self._gains[ratings] = gains(self.board.rules, self.fight.board, *ratings)
        return self._gains[ratings]

    def gain(self, army: Army, piece: Piece, target: Piece) -> float:
        board = self.board
        stance = board.as_attacker(army, piece), *board.reach(army, piece, target)
        return self.gains(army)[stance][board.as_target(self.fight.foe(army), target)]

    def surprise(self, army: Army) -> Order:
        return Order("rout", min(army.reserve, key=lambda piece: piece.cv))

    def deploy(self, army: Army) -> Order:
        """Militia stays out of square, which is deadly under fire."""
        if army.grandes_bandes:
            for piece in army.pieces:
                if may_skirmish(army, piece):
                    return Order("skirmish", piece)
        return self.fill(army) or DONE

    def reinforce(self, army: Army) -> Order:
        best = max(recoverable(self.board, army), key=lambda piece: piece.cv, default=None)
        promising = best and army.rating + 2 * best.cv >= _WORTH_RECOVERING
        return Order("recover", best) if promising else DONE

    def retreats(self, army: Army) -> bool:
        own, theirs = strength(army.pieces), strength(self.fight.foe(army).pieces)
        return own < theirs * (_FALTERING if self.is_brittle(army) else _OUTMATCHED)

    @abstractmethod
    def fill(self, army: Army) -> Order | None:
        """The next unit to bring out of the reserve, if any."""

    @abstractmethod
    def act(self, army: Army) -> Order: ...

    @abstractmethod
    def is_brittle(self, army: Army) -> bool:
        """Whether one more round might well break it."""


class LineDoctrine(Doctrine):
    board: Line

    def fill(self, army: Army) -> Order | None:
        board = self.board
        gaps = board.openings(army)
        fresh = [piece for piece in army.reserve if not piece.acted] if gaps else []
        if not fresh:
            return None
        line = board.fielded(army)
        # An unbroken line, of mixed arms, gives each unit the most support.
        middle = sum(NUMBERS[p.at or ""] for p in line) / len(line) if line else army.width / 2
        place = min(gaps, key=lambda gap: abs(NUMBERS[gap] - middle))
        beside = [piece.arm for piece in board.neighbours(army, place) if piece]
        mounted = any(piece.arm == "cavalry" for piece in line)
        piece = max(fresh, key=lambda p: keenness(p, mounted) - 0.5 * beside.count(p.arm))
        if piece.type == "guard" and self._can_spare_the_guard(army, line):
            return None
        return Order("move", piece, place)

    def _can_spare_the_guard(self, army: Army, line: list[Piece]) -> bool:
        return len(line) > _THIN_LINE and strength(line) > strength(self.fight.foe(army).pieces)

    def reinforce(self, army: Army) -> Order:
        return self.fill(army) or super().reinforce(army)

    def act(self, army: Army) -> Order:
        board, fight = self.board, self.fight
        enemy, table = fight.foe(army), self.gains(army)
        ready = (
            [army.units[fight.selected]] if fight.moved and fight.selected else board.ready(army)
        )
        targets = {board.as_target(enemy, target): target for target in board.fielded(enemy)}
        attackers = {board.as_attacker(army, piece): piece for piece in ready}
        most, best = WORTHWHILE, None
        for key, piece in attackers.items():
            row = table[key, 1, False]
            target = max(targets, key=row.__getitem__)
            if row[target] > most:
                most, best = row[target], (piece, target)
        if best:
            return Order("attack", best[0], "", targets[best[1]])
        # A target may yet tire or fall into disorder, so units pass one by one while that can be.
        waits = len(ready) == 1 or board.ready(enemy)
        return Order("pass", ready[0]) if waits else PASS_ALL

    def is_brittle(self, army: Army) -> bool:
        return sum(bool(piece.at or piece.in_reserve) for piece in army.pieces) <= _THIN_LINE

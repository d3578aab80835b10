"""What the battle asks of a board: where units stand, where they may go and whom they reach."""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import ClassVar

from nap_cli.games.campaign.land.attack_facts import Attacker, Facts, Target
from nap_cli.games.campaign.land.battle.state import Army, Fight, Piece
from nap_cli.games.campaign.land.boards.limits import BattleRules
from nap_cli.games.campaign.land.recovery import RecoverRules, command_after
from nap_cli.games.campaign.land.terms import Retreat
from nap_cli.games.campaign.state.pieces import Arm
from nap_cli.rulebook.rulebook import Rulebook

RESERVE = "reserve"

# The leading facts of `Attacker` and `Target`, in a form that a cache can key on.
AsAttacker = tuple[Arm, int, bool, bool, bool, int]
AsTarget = tuple[Arm, int, bool, bool, bool, bool, int, int, int, int]


@lru_cache(maxsize=4096)
def _attacker(unit: AsAttacker, command: int, name: str) -> Attacker:
    return Attacker(*unit, command, name)


@lru_cache(maxsize=4096)
def _target(unit: AsTarget, command: int, name: str) -> Target:
    return Target(*unit, command, name)


class Board(ABC):
    collapse: ClassVar[Retreat]  # what becomes of an army that cannot hold it

    def __init__(self, fight: Fight, rules: Rulebook) -> None:
        self.fight, self.rules, self.limits = fight, rules, rules[BattleRules]
        for army in fight.armies:
            self.take_command(army)

    def take_command(self, army: Army) -> None:
        """Called whenever its generals change."""
        commander = army.commander
        army.rating = commander.command if commander else 0
        self.set_tries(army, army.tries)

    def set_tries(self, army: Army, tries: int) -> None:
        army.tries, army.command = tries, army.rating
        if tries:
            army.command = command_after(tries, army.rating, self.rules[RecoverRules])

    @abstractmethod
    def places(self, army: Army) -> list[str]:
        """Every place that this army's units can stand in."""

    @abstractmethod
    def fielded(self, army: Army) -> list[Piece]:
        """Its units on the board, from left to right."""

    @abstractmethod
    def put(self, army: Army, piece: Piece, at: str | None) -> None:
        """Moves a unit to a place, or off the board."""

    @abstractmethod
    def openings(self, army: Army) -> list[str]:
        """Where a unit of its reserve may deploy, or fill a gap."""

    @abstractmethod
    def is_broken(self, army: Army) -> bool:
        """Whether it has left a battle area empty."""

    @abstractmethod
    def ready(self, army: Army) -> list[Piece]:
        """Its units that may still act this round."""

    @abstractmethod
    def shifts(self, army: Army, piece: Piece) -> list[str]:
        """Where a steady unit, of the board or the reserve, may go between rounds."""

    @abstractmethod
    def moves(self, army: Army, piece: Piece) -> list[str]:
        """Where a unit may move as its action."""

    @abstractmethod
    def targets(self, army: Army, piece: Piece) -> list[Piece]:
        """The enemy units that it can attack."""

    @abstractmethod
    def faces_cavalry(self, army: Army, piece: Piece) -> bool:
        """Whether enemy cavalry holds this unit in square."""

    @abstractmethod
    def as_target(self, army: Army, piece: Piece) -> AsTarget: ...

    def can_act(self, army: Army) -> bool:
        return bool(self.ready(army))

    def neighbours(self, army: Army, place: str) -> list[Piece | None]:
        """What stands on either side of a place in the line."""
        return []

    def other_arms(self, army: Army, piece: Piece) -> int:
        return 0

    def reach(self, army: Army, piece: Piece, target: Piece) -> tuple[int, bool]:
        """The range, and whether the shot passes over friends."""
        return 1, False

    def has_room_in_reserve(self, army: Army) -> bool:
        return True

    def as_attacker(self, army: Army, piece: Piece) -> AsAttacker:
        return (
            piece.arm,
            piece.cv,
            piece.state == "disordered",
            piece.square,
            piece.skirmishers or piece.skirmish_order,
            self.other_arms(army, piece),
        )

    def attack_facts(self, army: Army, piece: Piece, target: Piece, named: bool = True) -> Facts:
        enemy, (distance, overhead) = self.fight.foe(army), self.reach(army, piece, target)
        return Facts(
            self.fight.board,
            distance,
            overhead,
            _attacker(self.as_attacker(army, piece), army.command, piece.label if named else ""),
            _target(self.as_target(enemy, target), enemy.command, target.label if named else ""),
        )

    def leave_squares(self) -> list[Piece]:
        """Breaks up the squares that nothing threatens, and gives their units."""
        freed = [
            piece
            for army in self.fight.armies
            for piece in army.pieces
            if piece.square and piece.at and not (piece.braced or self.faces_cavalry(army, piece))
        ]
        for piece in freed:
            piece.square = False
        return freed

"""The line board: one row of places for each side, and everything in reach of everything."""

from collections.abc import Mapping
from itertools import product

from nap_cli.games.campaign.land.battle.state import Army, Fight, Piece
from nap_cli.games.campaign.land.boards.base import RESERVE, AsTarget, Board
from nap_cli.games.campaign.land.terms import by_command
from nap_cli.rulebook.rulebook import Rulebook

PLACES = [f"line-{number}" for number in range(101)]
NUMBERS = {place: number for number, place in enumerate(PLACES)}

# Neighbours of a unit's own arm and of another, by whether each is of its arm (None for a gap).
_SUPPORT: Mapping[tuple[object, ...], tuple[int, int]] = {
    pair: (pair.count(True), pair.count(False)) for pair in product((None, True, False), repeat=2)
}


class Line(Board):
    collapse = "rout"

    def __init__(self, fight: Fight, rules: Rulebook) -> None:
        # Each row has an empty place beyond either end, so that every unit has two neighbours.
        self.rows: dict[Army, list[Piece | None]] = {army: [] for army in fight.armies}
        super().__init__(fight, rules)
        for army, row in self.rows.items():
            for piece in army.pieces:
                if piece.at in NUMBERS and NUMBERS[piece.at] <= army.width:
                    row[NUMBERS[piece.at]] = piece

    def take_command(self, army: Army) -> None:
        super().take_command(army)
        army.width = max(army.width, by_command(self.limits.line.width_from_command, army.rating))
        self.rows[army] += [None] * (army.width + 2 - len(self.rows[army]))

    def places(self, army: Army) -> list[str]:
        return PLACES[1 : army.width + 1]

    def fielded(self, army: Army) -> list[Piece]:
        return list(filter(None, self.rows[army]))

    def middle(self, army: Army) -> float:
        """The number of the place that its units stand around."""
        held = [number for number, piece in enumerate(self.rows[army]) if piece]
        return sum(held) / len(held) if held else army.width / 2

    def standing_at(self, army: Army, place: str) -> Piece | None:
        return self.rows[army][NUMBERS[place]]

    def neighbours(self, army: Army, place: str) -> list[Piece | None]:
        number = NUMBERS[place]
        return self.rows[army][number - 1 : number + 2 : 2]

    def put(self, army: Army, piece: Piece, at: str | None) -> None:
        """A unit that is already in that place takes the one that this unit leaves."""
        row, left = self.rows[army], piece.at
        displaced = row[NUMBERS[at]] if at else None
        if left:
            row[NUMBERS[left]] = displaced
        if displaced:
            displaced.at = left
        if at:
            row[NUMBERS[at]] = piece
        piece.at = at

    def openings(self, army: Army) -> list[str]:
        row = self.rows[army]
        if all(row[1 : army.width + 1]):
            return []
        return [PLACES[number] for number in range(1, army.width + 1) if not row[number]]

    def is_broken(self, army: Army) -> bool:
        return not any(self.rows[army])

    def ready(self, army: Army) -> list[Piece]:
        return [piece for piece in self.rows[army] if piece and not piece.acted]

    def can_act(self, army: Army) -> bool:
        for piece in self.rows[army]:  # noqa: SIM110 (a generator is three times as slow)
            if piece is not None and not piece.acted:
                return True
        return False

    def moves(self, army: Army, piece: Piece) -> list[str]:
        limbers = piece.type == "horse-artillery" and piece.state == "steady"
        return self.openings(army) if limbers and not self.fight.moved else []

    def shifts(self, army: Army, piece: Piece) -> list[str]:
        if piece.at is None:
            return self.openings(army)
        places = [
            place
            for place in self.places(army)
            if (there := self.standing_at(army, place)) is not piece
            and (there is None or there.state == "steady")
        ]
        return places + [RESERVE] * (len(self.fielded(army)) > 1)

    def targets(self, army: Army, piece: Piece) -> list[Piece]:
        return self.fielded(self.fight.foe(army)) if piece.at else []

    def faces_cavalry(self, army: Army, piece: Piece) -> bool:
        return any(other.arm == "cavalry" for other in self.targets(army, piece))

    def as_target(self, army: Army, piece: Piece) -> AsTarget:
        row, number, arm = self.rows[army], NUMBERS[piece.at or ""], piece.arm
        left, right = row[number - 1], row[number + 1]
        same, other = _SUPPORT[left and left.arm == arm, right and right.arm == arm]
        disordered = piece.state == "disordered"
        screened = piece.skirmishers or piece.skirmish_order
        return arm, piece.cv, disordered, piece.square, screened, piece.tired, same, other, 0, 0

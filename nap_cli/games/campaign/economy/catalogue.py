"""What can be bought, and at what price."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal, cast, get_args

from attrs import frozen

from nap_cli.errors import FactError
from nap_cli.games.campaign.rules.calendar import MonthNumber
from nap_cli.games.campaign.rules.select_pieces import parse_counts
from nap_cli.games.campaign.state.pieces import UnitType
from nap_cli.records.annotations import EMPTY, Between, Count
from nap_cli.records.house_words import Grows, numbers_of
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug, suggestion

_Printed = Literal[
    "militia",
    "infantry",
    "elite-infantry",
    "guard",
    "irregular-cavalry",
    "light-cavalry",
    "cavalry",
    "heavy-cavalry",
    "artillery",
    "horse-artillery",
    "heavy-artillery",
    "general",
    "admiral",
    "squadron",
    "political-action-point",
    "spy-network",
    "supply-depot",
    "supply-train",
    "fortification",
]
Piece = Annotated[_Printed, Grows("economy.buy.costs")]
PIECES: tuple[Piece, ...] = get_args(_Printed)
NAVAL: tuple[Piece, ...] = ("squadron", "admiral")

# How many of each piece are bought in one order.
Purchase = Counter[Piece]

_SPELLINGS: Mapping[str, Piece] = {
    **{piece: piece for piece in PIECES},
    "cossack": "irregular-cavalry",
    "medium-cavalry": "cavalry",
    "light-artillery": "artillery",
    "depot": "supply-depot",
    "fort": "fortification",
    "political-point": "political-action-point",
}


@frozen
class Rules:
    RULE: ClassVar[str] = "economy.buy"
    costs: Mapping[Piece, Count]
    national_costs: Mapping[str, Mapping[Piece, Count]]
    units: Mapping[Piece, UnitType]
    general_die: Annotated[int, Between(2, 12)]
    limited_as: Mapping[Piece, Piece]
    militia_nations: tuple[str, ...]
    prussian_militia_after: int
    irregular_nations: tuple[str, ...]
    spain_never: tuple[Piece, ...]
    spanish_generals: Count
    ottomans_only: tuple[Piece, ...]
    ottomans_in_play: Mapping[Literal["artillery", "elite-infantry"], Count]
    each_round: Mapping[Piece, Count]
    naval_each_round: Count
    british_land_pieces: Count
    no_fortifying_in: MonthNumber
    highest_fort: Count

    def __attrs_post_init__(self) -> None:
        for piece in self.costs:
            if piece not in PIECES and "campaign.pieces.cv" not in numbers_of(piece):
                raise ValueError(f"{piece} has a cost, so it needs a value in campaign.pieces.cv.")

    @property
    def for_sale(self) -> list[Piece]:
        return [*PIECES, *(piece for piece in self.costs if piece not in PIECES)]

    @property
    def unit_types(self) -> Mapping[Piece, UnitType]:
        """The type of each piece that is a unit. A club's own piece is the type of that name."""
        added = {piece: cast(UnitType, piece) for piece in self.costs if piece not in PIECES}
        return {**added, **self.units} if added else self.units

    def cost(self, nation: str, piece: Piece) -> int:
        """The price of one piece to this nation."""
        own = self.national_costs.get(nation, EMPTY)
        return own[piece] if piece in own else self.costs[piece]

    def limited(self, piece: Piece) -> Piece:
        """The piece whose limits this one comes under: itself, or elite infantry for a guard."""
        return self.limited_as.get(piece, piece)


def piece_named(words: str, rules: Rules) -> Piece | None:
    """The piece that these words mean, if it is for sale."""
    singular = slug(words).removesuffix("s")
    added = (one for one in rules.costs if one.removesuffix("s") == singular)
    return _SPELLINGS.get(singular) or next(added, None)


def read_purchase(phrases: Iterable[str], rules: Rules) -> Purchase:
    """Count the pieces in phrases such as `2 infantry`."""
    purchase: Purchase = Counter()
    for count, what in parse_counts(phrases):
        if (piece := piece_named(what, rules)) is None:
            raise FactError(f"{quoted(what)} is not for sale.{suggestion(what, PIECES)}")
        purchase[piece] += count
    return purchase


def spoken(piece: str) -> str:
    """A piece's id as words."""
    return piece.replace("-", " ")


def spoken_count(piece: str, count: int) -> str:
    """So many of a piece, as words: `3 infantry`, `2 generals`."""
    is_mass_noun = piece.endswith(("militia", "infantry", "cavalry", "artillery", "s"))
    noun = spoken(piece) if count == 1 or is_mass_noun else f"{spoken(piece)}s"
    return f"{count} {noun}"

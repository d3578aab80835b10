"""What can be bought, at what price, and the rules that limit an order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Literal, get_args

from attrs import frozen

from nap_cli.errors import FactError
from nap_cli.games.campaign.calendar import MonthNumber
from nap_cli.games.campaign.economy.treasury import Treasury
from nap_cli.games.campaign.select_pieces import parse_counts
from nap_cli.games.campaign.state.pieces import UnitType
from nap_cli.records.annotations import CONTEXT, EMPTY, Between, Count
from nap_cli.text.english import listed, quoted, titled
from nap_cli.text.matching import slug, suggestion

Piece = Literal[
    "militia",
    "infantry",
    "elite-infantry",
    "irregular-cavalry",
    "cavalry",
    "heavy-cavalry",
    "artillery",
    "horse-artillery",
    "general",
    "admiral",
    "squadron",
    "political-action-point",
    "spy-network",
    "supply-depot",
    "supply-train",
    "fortification",
]
Order = Counter[Piece]
NAVAL: tuple[Piece, ...] = ("squadron", "admiral")
_OTHER_WORDS: Mapping[str, Piece] = {
    "cossack": "irregular-cavalry",
    "medium-cavalry": "cavalry",
    "light-artillery": "artillery",
    "depot": "supply-depot",
    "political-point": "political-action-point",
}


@frozen
class Facts:
    nation: Annotated[str, "The nation that buys"]
    pieces: Annotated[tuple[str, ...], 'The order, such as "2 infantry,general"']
    treasury: Annotated[Treasury | None, "Its points"] = None
    controlled: Annotated[bool, "A player runs it"] = True
    year: Annotated[int, Between(1, 9999), "The year"] = 1805
    december: Annotated[bool, "It is December's round"] = False
    invaded: Annotated[bool, "A home region of its own has been occupied"] = False
    bought: Annotated[tuple[str, ...], "What it has already bought this round"] = ()
    generals: Annotated[Count, "Its generals in play"] = 0
    artillery: Annotated[Count, "Its artillery units in play"] = 0
    elite_infantry: Annotated[Count, "Its elite infantry units in play"] = 0
    home_region: Annotated[bool, "It owns a home region free of enemies and revolt"] = True
    port: Annotated[bool, "One such region has a port"] = True
    in_supply: Annotated[bool, "The region to be fortified is in supply"] = True
    name: Annotated[str, CONTEXT] = ""
    bars: Annotated[tuple[str, ...], CONTEXT] = ()  # what the game alone has against the order
    sites: Annotated[Mapping[str, Mapping[str, str]], CONTEXT] = EMPTY  # doctrine's pick first


@frozen
class Rules:
    RULE: ClassVar[str] = "economy.buy"
    costs: Mapping[Piece, Count]
    national_costs: Mapping[str, Mapping[Piece, Count]]
    units: Mapping[Piece, UnitType]
    general_die: Annotated[int, Between(2, 12)]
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

    def cost(self, nation: str, piece: Piece) -> int:
        own = self.national_costs.get(nation, EMPTY)
        return own[piece] if piece in own else self.costs[piece]


def order_of(phrases: Iterable[str]) -> Order:
    known: dict[str, Piece] = {piece: piece for piece in get_args(Piece)} | dict(_OTHER_WORDS)
    order: Order = Counter()
    for count, what in parse_counts(phrases):
        piece = known.get(slug(what).removesuffix("s"))
        if piece is None:
            raise FactError(f"{quoted(what)} is not for sale.{suggestion(what, get_args(Piece))}")
        order[piece] += count
    return order


def spoken(piece: str) -> str:
    return piece.replace("-", " ")


def broken_rules(order: Order, nation: str, name: str, facts: Facts, rules: Rules) -> list[str]:
    reasons = list(facts.bars)
    if not facts.controlled:
        reasons.append(f"{name} has no player, so it saves its points: see nap economy control.")
    reasons += _national_limits(order, nation, name, facts, rules)
    reasons += _round_limits(order, order + order_of(facts.bought), nation, rules)
    if "fortification" in order and facts.december:
        reasons.append("No fortification is built or upgraded in December's round.")
    if "fortification" in order and not facts.in_supply:
        reasons.append("A fortification needs a region that is in supply.")
    if not facts.home_region and set(order) != {"political-action-point"}:
        reasons.append(f"{name} owns no home region free of enemies and revolt to place it in.")
    elif not facts.port and not order.keys().isdisjoint(NAVAL):
        reasons.append(f"{name} has no free home port for a naval piece.")
    return reasons


def _national_limits(
    order: Order, nation: str, name: str, facts: Facts, rules: Rules
) -> Iterator[str]:
    reformed = nation == "prussia" and facts.year > rules.prussian_militia_after
    if "militia" in order and not (nation in rules.militia_nations or reformed or facts.invaded):
        until = f" before {rules.prussian_militia_after + 1}" * (nation == "prussia")
        yield f"{name} raises no militia{until} unless a home region has been occupied."
    if "irregular-cavalry" in order and nation not in rules.irregular_nations:
        yield f"Irregular cavalry is only for {listed(map(titled, rules.irregular_nations))}."
    if nation == "spain":
        yield from (f"Spain buys no {spoken(p)}." for p in order if p in rules.spain_never)
        if "general" in order and facts.generals + order["general"] > rules.spanish_generals:
            yield f"Spain has at most {rules.spanish_generals} generals, with {facts.generals} now."
    if nation == "ottomans":
        in_play = {"artillery": facts.artillery, "elite-infantry": facts.elite_infantry}
        for piece, count in order.items():
            if piece in ("artillery", "elite-infantry"):
                most = rules.ottomans_in_play[piece]
                if in_play[piece] + count > most:
                    yield f"The Ottomans have at most {most} {spoken(piece)} in play at a time."
            elif piece not in rules.ottomans_only:
                yield f"The Ottomans buy no {spoken(piece)}."


def _round_limits(order: Order, whole: Order, nation: str, rules: Rules) -> Iterator[str]:
    """`whole` is the order with all that came before it in the round."""
    limits: list[tuple[str, Iterable[Piece], int]] = [
        (spoken(piece), [piece], rules.each_round[piece])
        for piece in order
        if piece in rules.each_round
    ]
    limits.append(("squadron or admiral", NAVAL, rules.naval_each_round))
    if nation == "britain":
        limits.append(("British land pieces", [*rules.units, "general"], rules.british_land_pieces))
    for what, pieces, most in limits:
        total = sum(whole[piece] for piece in pieces)
        if total > most and any(piece in order for piece in pieces):
            yield f"A round allows at most {most} {what}, and this would make {total}."

"""The facts of a purchase, and the rules that limit it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from attrs import frozen

from nap_cli.games.campaign.economy.catalogue import (
    NAVAL,
    Piece,
    Purchase,
    Rules,
    read_purchase,
    spoken,
)
from nap_cli.games.campaign.economy.treasury import Treasury
from nap_cli.records.annotations import CONTEXT, EMPTY, Between, Count
from nap_cli.text.english import listed, titled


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
    elite_infantry: Annotated[Count, "Its elite infantry and guard units in play"] = 0
    home_region: Annotated[bool, "It owns a home region free of enemies and revolt"] = True
    port: Annotated[bool, "One such region has a port"] = True
    in_supply: Annotated[bool, "The region to be fortified is in supply"] = True
    name: Annotated[str, CONTEXT] = ""
    refusals: Annotated[tuple[str, ...], CONTEXT] = ()  # those that only a game can give
    sites: Annotated[Mapping[str, Mapping[str, str]], CONTEXT] = EMPTY  # doctrine's pick first
    general_names: Annotated[tuple[str, ...], CONTEXT] = ()


class Limits:
    """What one nation may buy now. The procedure and the list of legal orders both ask this."""

    def __init__(self, nation: str, name: str, facts: Facts, rules: Rules) -> None:
        self.nation, self.name, self.facts, self.rules = nation, name, facts, rules
        self.bought = read_purchase(facts.bought, rules)

    def broken_by(self, purchase: Purchase, cost: int) -> Iterator[str]:
        """A sentence for each rule that the purchase breaks."""
        facts, name = self.facts, self.name
        yield from facts.refusals
        if not facts.controlled:
            yield f"{name} has no player, so it saves its points: see nap economy control."
        yield from self._national(purchase)
        yield from self._each_round(purchase)
        if "fortification" in purchase and facts.december:
            yield "No fortification is built or upgraded in December's round."
        if "fortification" in purchase and not facts.in_supply:
            yield "A fortification needs a region that is in supply."
        if not facts.home_region and set(purchase) != {"political-action-point"}:
            yield f"{name} owns no home region free of enemies and revolt to place it in."
        elif not facts.port and not purchase.keys().isdisjoint(NAVAL):
            yield f"{name} has no free home port for a naval piece."
        if facts.treasury is not None and cost > facts.treasury:
            yield f"The order costs {cost} and {name} has {facts.treasury}: there is no debt."

    def _national(self, purchase: Purchase) -> Iterator[str]:
        nation, rules = self.nation, self.rules
        if "militia" in purchase:
            yield from self._militia()
        if "irregular-cavalry" in purchase and nation not in rules.irregular_nations:
            yield f"Irregular cavalry is only for {listed(map(titled, rules.irregular_nations))}."
        if nation == "spain":
            yield from self._spanish(purchase)
        if nation == "ottomans":
            yield from self._ottoman(purchase)

    def _militia(self) -> Iterator[str]:
        if self.nation in self.rules.militia_nations or self.facts.invaded:
            return
        if self.nation != "prussia":
            yield f"{self.name} raises no militia unless a home region has been occupied."
        elif self.facts.year <= (last := self.rules.prussian_militia_after):
            yield (
                f"{self.name} raises no militia before {last + 1} "
                "unless a home region has been occupied."
            )

    def _spanish(self, purchase: Purchase) -> Iterator[str]:
        rules, serving = self.rules, self.facts.generals
        for piece in purchase:
            if piece in rules.spain_never or rules.limited(piece) in rules.spain_never:
                yield f"Spain buys no {spoken(piece)}."
        if "general" in purchase and serving + purchase["general"] > rules.spanish_generals:
            yield f"Spain has at most {rules.spanish_generals} generals, with {serving} now."

    def _ottoman(self, purchase: Purchase) -> Iterator[str]:
        rules = self.rules
        in_play = {"artillery": self.facts.artillery, "elite-infantry": self.facts.elite_infantry}
        for piece in dict.fromkeys(map(rules.limited, purchase)):
            if piece in ("artillery", "elite-infantry"):
                most = rules.ottomans_in_play[piece]
                if in_play[piece] + self._count(purchase, [piece]) > most:
                    yield f"The Ottomans have at most {most} {spoken(piece)} in play at a time."
            elif piece not in rules.ottomans_only:
                yield f"The Ottomans buy no {spoken(piece)}."

    def _each_round(self, purchase: Purchase) -> Iterator[str]:
        rules = self.rules
        limits: list[tuple[str, Sequence[Piece], int]] = [
            ("", [piece], rules.each_round[piece])
            for piece in dict.fromkeys(map(rules.limited, purchase))
            if piece in rules.each_round
        ]
        if not purchase.keys().isdisjoint(NAVAL):
            limits.append(("squadron or admiral", NAVAL, rules.naval_each_round))
        if self.nation == "britain":
            land: list[Piece] = [*rules.unit_types, "general"]
            limits.append(("British land pieces", land, rules.british_land_pieces))
        for what, pieces, most in limits:
            wanted = self._count(purchase, pieces)
            if wanted and (total := wanted + self._count(self.bought, pieces)) > most:
                what = what or self._names_under_limit(pieces[0], purchase)
                yield f"A round allows at most {most} {what}, and this would make {total}."

    def _count(self, purchase: Purchase, pieces: Iterable[Piece]) -> int:
        """How much of the purchase comes under the limits of these pieces."""
        return sum(n for piece, n in purchase.items() if self.rules.limited(piece) in pieces)

    def _names_under_limit(self, piece: Piece, purchase: Purchase) -> str:
        """The piece, and any others bought in this round that share its limit."""
        others = (one for one in (*self.bought, *purchase) if self.rules.limited(one) == piece)
        return listed(map(spoken, dict.fromkeys([piece, *others])), "or")

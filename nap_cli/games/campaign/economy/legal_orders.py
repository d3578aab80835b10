"""A nation's legal orders in the production round: purchases, subsidies, and ending its buying."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from nap_cli.engine.decision import Advance, Decision, Option
from nap_cli.engine.order import Order, order
from nap_cli.engine.procedure import Unknown
from nap_cli.games.campaign.economy.buyer import buyers_facts, site_facts
from nap_cli.games.campaign.economy.catalogue import (
    PIECES,
    Piece,
    Rules,
    piece_named,
    spoken,
    spoken_count,
)
from nap_cli.games.campaign.economy.limits import Facts, Limits
from nap_cli.games.campaign.economy.placement import Sites, site_kind
from nap_cli.games.campaign.economy.procedures import subsidy
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import maps_owners
from nap_cli.games.campaign.state.turn_order import deciding_for
from nap_cli.games.common.graph import per_map
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed
from nap_cli.text.matching import named_in

BUY, SUBSIDISE, END = "buy", "subsidise", "end buying"
_MOST_AT_ONCE = 99


class Market:
    """What one nation can buy now, and where, by the limits that `economy.buy` enforces."""

    def __init__(self, game: Campaign, rules: Rulebook, nation: str) -> None:
        self.game, self.nation, self.rules = game, nation, rules[Rules]
        self.treasury = game.nations[nation].treasury
        self.sites = Sites(game, nation, self.rules)
        known = buyers_facts(game, rules, nation) | site_facts(self.sites)
        sure = {key: fact for key, fact in known.items() if not isinstance(fact, Unknown)}
        self.limits = Limits(nation, known["name"], Facts(pieces=(), **sure), self.rules)

    def cost(self, piece: Piece, count: int = 1) -> int:
        return count * self.rules.cost(self.nation, piece)

    def sells(self, piece: Piece, count: int = 1) -> bool:
        """Whether the nation may buy so many of this piece in one order."""
        cost = self.cost(piece, count)
        if cost > self.treasury or any(self.limits.broken_by(Counter({piece: count}), cost)):
            return False
        return piece != "supply-train" or any(self.places(piece))

    def allows(self, piece: Piece) -> bool:
        """Whether the nation could buy one of this piece, if it had the points."""
        return not any(self.limits.broken_by(Counter({piece: 1}), 0))

    def places(self, piece: Piece) -> Iterator[str]:
        """The regions that can take the piece. There are none if it is not put on the map."""
        kind = site_kind(piece)
        legal = self.sites.legal(kind) if kind else iter(())
        return filter(self.sites.has_force, legal) if piece == "supply-train" else legal


def market_of(game: Campaign, rules: Rulebook, nation: str) -> Market:
    """The one market that the month's sequence, the list of orders and doctrine all ask about."""
    known = _markets(game)
    if (rules, nation) not in known:
        known[rules, nation] = Market(game, rules, nation)
    return known[rules, nation]


@per_map
def _markets(game: Campaign) -> dict[tuple[Rulebook, str], Market]:
    return {}


def buying(
    game: Campaign, rules: Rulebook, nation: str, side: str, finish: Callable[[Campaign], Campaign]
) -> Decision:
    """The nation's decision in the production round. `finish` moves the order of play on."""
    name, points = name_in(game.nations, nation), counted(game.nations[nation].treasury, "point")
    end = Advance(Rules.RULE, f"{name} ends its buying, and saves {points}", finish)
    options = [
        *purchases(game, rules, nation),
        *subsidies(game, rules, nation),
        Option(END, end, f"Save {points} for a later round", "End"),
    ]
    return Decision(side, f"{game.date}: {name} has {points} to spend.", options)


def can_spend(game: Campaign, rules: Rulebook, nation: str) -> bool:
    """Whether the nation has any purchase or subsidy to choose."""
    if any(receivers(game, rules, nation)):
        return True
    treasury, prices = game.nations[nation].treasury, rules[Rules]
    affordable = [piece for piece in PIECES if prices.cost(nation, piece) <= treasury]
    market = market_of(game, rules, nation) if affordable and maps_owners(game) else None
    return market is not None and any(map(market.sells, affordable))


def purchases(game: Campaign, rules: Rulebook, nation: str) -> list[Option]:
    """An option for one of each piece on sale, and one that leads to orders for several."""
    if not maps_owners(game):
        return []
    market = market_of(game, rules, nation)
    on_sale = list(filter(market.sells, market.rules.for_sale))
    options = [_purchase(market, f"{BUY} {spoken(piece)}", piece, 1) for piece in on_sale]
    if any(market.sells(piece, 2) for piece in on_sale):
        step = partial(_several, market, on_sale)
        options.append(Option(BUY, step, "Several of a kind, such as 3 infantry", "Buy"))
    return options


def path_to_buy(piece: Piece, count: int, place: str | None) -> tuple[str, ...]:
    """The texts of the options that make this purchase."""
    what = (f"{BUY} {spoken(piece)}",) if count == 1 else (BUY, spoken_count(piece, count))
    return (*what, f"in {place}") if place else what


def path_to_subsidise(receiver: str, points: int) -> tuple[str, ...]:
    """The texts of the options that give this subsidy."""
    return SUBSIDISE, receiver, f"with {counted(points, 'point')}"


def _purchase(market: Market, text: str, piece: Piece, count: int) -> Option:
    words = spoken(piece) if count == 1 else spoken_count(piece, count)
    whole = order(Rules.RULE, market.nation, words)
    label = counted(market.cost(piece, count), "point")
    if site_kind(piece) is None:
        return Option(text, whole, label, "Buy")
    return Option(text, partial(_where, market, piece, whole), label, "Buy")


def _several(market: Market, pieces: Sequence[Piece]) -> Decision:
    options = []
    for piece in pieces:
        for count in range(2, _MOST_AT_ONCE + 1):
            if not market.sells(piece, count):
                break
            options.append(_purchase(market, spoken_count(piece, count), piece, count))
    return Decision(deciding_for(market.game, market.nation), "Buy how many of what?", options)


def _where(market: Market, piece: Piece, whole: Order) -> Decision:
    game = market.game
    options = [
        Option(f"in {key}", whole._replace(flags={"at": key}), partial(_there, market, key), "Buy")
        for key in market.places(piece)
    ]
    return Decision(
        deciding_for(game, market.nation), f"Place the {whole.names[1]} where?", options
    )


def _there(market: Market, key: str) -> str:
    """The region, and the nation's forces and fleets in it."""
    game, nation = market.game, market.nation
    own = [
        name_in(section, one)
        for section in (game.forces, game.fleets or {})
        for one, piece in section.items()
        if (piece.nation, piece.at) == (nation, key)
    ]
    place = name_in(game.regions, key)
    return f"{place}, with {listed(own)}" if own else place


def subsidies(game: Campaign, rules: Rulebook, nation: str) -> list[Option]:
    """The option that leads to the nation's subsidies, if it can give any."""
    if not any(receivers(game, rules, nation)):
        return []
    step = partial(_whom, game, rules, nation)
    return [Option(SUBSIDISE, step, "Give points to another nation", "Subsidise")]


def receivers(game: Campaign, rules: Rulebook, giver: str) -> Iterator[str]:
    """The nations that this one may subsidise now."""
    terms = rules[subsidy.Rules]
    if giver not in terms.givers or not game.nations[giver].treasury:
        return
    for key in game.nations:
        known = subsidy.facts_between(game, giver, key)
        facts = subsidy.Facts(points=1, **known)
        if not any(subsidy.refusals(facts, terms, (giver, key), known["names"])):
            yield key


def _whom(game: Campaign, rules: Rulebook, giver: str) -> Decision:
    options = [
        Option(
            key,
            partial(_how_much, game, giver, key),
            f"{name_in(game.nations, key)} has {counted(game.nations[key].treasury, 'point')}",
            "Subsidise",
        )
        for key in receivers(game, rules, giver)
    ]
    return Decision(deciding_for(game, giver), "Subsidise which nation?", options)


def _how_much(game: Campaign, giver: str, receiver: str) -> Decision:
    treasury = game.nations[giver].treasury
    options = [
        Option(
            path_to_subsidise(receiver, points)[-1],
            order(subsidy.Rules.RULE, giver, receiver, str(points)),
            f"Keep {treasury - points}",
            "Subsidise",
        )
        for points in range(1, treasury + 1)
    ]
    prompt = f"Give {name_in(game.nations, receiver)} how many points?"
    return Decision(deciding_for(game, giver), prompt, options)


def guess(game: Campaign, rules: Rulebook, nation: str, words: Sequence[str]) -> Order | None:
    """The purchase or subsidy that a player's words seem to mean, so a refusal can say why."""
    number = next((word for word in words if word.isdecimal() and 0 < len(word) < 4), "1")
    if words and words[0] in (SUBSIDISE, "subsidize"):
        named = named_in(words, {key: name_in(game.nations, key) for key in game.nations})
        return order(subsidy.Rules.RULE, nation, named[0], number) if named else None
    if not words or words[0] != BUY:
        return None
    end = next((at for at, word in enumerate(words) if word in ("in", "at")), len(words))
    typed = " ".join(w for w in words[1:end] if not w.isdecimal())
    if (piece := piece_named(typed, rules[Rules])) is None:
        return None
    whole = order(Rules.RULE, nation, spoken_count(piece, int(number)))
    regions = {key: name_in(game.regions, key) for key in game.regions or {}}
    places = named_in(words[end:], regions)
    return whole._replace(flags={"at": places[0]}) if places else whole

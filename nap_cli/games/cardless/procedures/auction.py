"""The places on the turn track, sold one by one."""

from collections import deque
from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.cardless.procedures import upkeep
from nap_cli.games.cardless.state import CardlessGame, Power, Purse
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, EMPTY, Between
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed
from nap_cli.text.matching import find, slug

BID = Choice("bid", "Each bid in turn: a number, or pass", repeats=True)
TOKENS = Choice("tokens", "How many politics tokens each winner pays with", repeats=True)

_PASS = "pass"


@frozen
class Facts:
    order: Annotated[tuple[str, ...], Between(1, 20), "Last year's turn track, from the first"]
    sols: Annotated[Mapping[str, Purse], "Each power's sols"]
    politics: Annotated[Mapping[str, Purse], "Each power's politics tokens"] = EMPTY
    powers: Annotated[Mapping[str, Power], CONTEXT] = EMPTY
    spare: Annotated[Mapping[str, int], CONTEXT] = EMPTY  # doctrine's most, in a led game

    def __attrs_post_init__(self) -> None:
        if len(set(map(slug, self.order))) < len(self.order):
            raise ValueError("Last year's order names a power twice.")

    def name(self, power: str) -> str:
        return name_in(self.powers, power)

    def held(self, money: Literal["sols", "politics"]) -> dict[str, int]:
        """What each power holds: as the flags say, in any spelling, or else as the game does."""
        purses: Mapping[str, int] = getattr(self, money)
        names = {power: self.name(power) for power in self.order}
        given = {find(key, names, "last year's order", FactError): n for key, n in purses.items()}
        tracked = {key: getattr(power, money) for key, power in self.powers.items()}
        return {key: n for key, n in tracked.items() if n is not None} | given


@frozen
class Place:
    power: str
    sols: int = 0
    politics: int = 0


@frozen
class Outcome:
    order: tuple[str, ...]
    paid: tuple[Place, ...]


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    referee.title("The auction of the turn track")
    sols, politics = facts.held("sols"), dict.fromkeys(facts.order, 0) | facts.held("politics")
    if unknown := [facts.name(power) for power in facts.order if power not in sols]:
        raise FactError(f"--sols must also give the sols of {listed(unknown)}.")
    means = {power: sols[power] + politics[power] for power in facts.order}
    waiting, places = list(facts.order), list[Place]()
    while len(waiting) > 1:
        referee.heading("Place {}", len(places) + 1)
        limits = {power: spare // (len(places) + 1) for power, spare in facts.spare.items()}
        winner, price = _bidding(facts, waiting, means, limits, referee)
        mixes = range(max(0, price - sols[winner]), min(price, politics[winner]) + 1)
        name = facts.name(winner)
        doctrine = str(mixes[-1] if facts.spare else mixes[0])
        tokens = int(_amount(referee, TOKENS, winner, name, "pays in tokens", mixes, doctrine))
        sale = "{} takes it for {} and {}." if tokens else "{} takes it for {}."
        referee.say(sale, name, counted(price - tokens, "sol"), counted(tokens, "politics token"))
        places.append(Place(winner, price - tokens, tokens))
        waiting.remove(winner)
    referee.heading("Place {}", len(facts.order))
    referee.say("{} has it free.", facts.name(waiting[0]))
    places.append(Place(waiting[0]))
    order = tuple(place.power for place in places)
    referee.say("The turn track is {}.", listed(map(facts.name, order)))
    return Outcome(order, tuple(places))


def _bidding(
    facts: Facts,
    waiting: list[str],
    means: Mapping[str, int],
    limits: Mapping[str, int],
    referee: Referee,
) -> tuple[str, int]:
    """Who wins one place, and at what price."""
    leader, *rivals = waiting
    openings = range(means[leader] + 1)
    price = int(_amount(referee, BID, leader, facts.name(leader), "opens with", openings, "0"))
    still_in = deque(rivals)
    while still_in:
        bidder = still_in.popleft()
        raises = range(price + 1, means[bidder] + 1)
        if not raises:
            referee.say("{} cannot beat {} and passes.", facts.name(bidder), price)
            continue
        doctrine = _raised(price, limits.get(bidder, 0))
        bid = _amount(referee, BID, bidder, facts.name(bidder), "bids", raises, doctrine, _PASS)
        if bid != _PASS:
            still_in.append(leader)
            leader, price = bidder, int(bid)
    return leader, price


def _raised(price: int, limit: int) -> str:
    """Doctrine's bid: a quarter of the way to its limit, so that a rich table soon settles."""
    return str(price + max(1, (limit - price) // 4)) if price < limit else _PASS


def _amount(
    referee: Referee,
    choice: Choice,
    power: str,
    name: str,
    does: str,
    amounts: range,
    doctrine: str,
    *others: str,
) -> str:
    """One of the amounts or of the other answers."""
    options = [*others, *map(str, amounts)]
    try:
        return referee.choose(choice, options, doctrine, "{} {}:", name, does, owner=power)
    except Refusal:
        span = f"{amounts[0]} to {amounts[-1]}" if amounts[1:] else str(amounts[0])
        legal = listed([span, *others], "or")
        raise Refusal(f"The legal choices for this --{choice.name} of {name}: {legal}.") from None


def gather(scene: Scene[CardlessGame, None]) -> Known:
    game = scene.game
    if game.phase != "auction":
        scene.refuse(f"The turn track is auctioned before spring, and the phase is {game.phase}.")
    known: Known = {"order": game.order, "powers": game.powers}
    for money, what in (("sols", "sols"), ("politics", "politics tokens")):
        purses = {key: getattr(power, money) for key, power in game.powers.items()}
        untracked = listed(name_in(game.powers, key) for key in purses if purses[key] is None)
        unknown = Unknown(f"The game does not track the {what} of {untracked}", money == "sols")
        known[money] = unknown if untracked else purses
    if game.play and game.victory and not scene.given:
        years = max(1, game.victory.last_turn - game.year + 1)
        known["spare"] = {key: _spare(game, key, years, scene.rules) for key in game.powers}
    return known


def _spare(game: CardlessGame, key: str, years: int, rules: Rulebook) -> int:
    """This year's share of a power's tokens, and of the sols that its upkeep will not need."""
    power, armies = game.powers[key], game.armies.values()
    units = [unit for army in armies if army.power == key for unit in army.units or ()]
    owed = years * upkeep.yearly_cost([*units, *(power.barracks or ())], rules[upkeep.Rules])
    return (max(0, (power.sols or 0) - owed) + (power.politics or 0)) // years


def apply(scene: Scene[CardlessGame, None], facts: Facts, outcome: Outcome) -> CardlessGame:
    game, powers = scene.game, scene.game.powers
    if sorted(outcome.order) != sorted(powers):
        scene.warn(f"The game is unchanged, since its powers are {listed(powers)}.")
        return game
    for place in outcome.paid:
        power = powers[place.power]
        powers = with_fields(
            powers,
            place.power,
            sols=power.sols and max(0, power.sols - place.sols),
            politics=power.politics and max(0, power.politics - place.politics),
        )
    phase = "spring" if game.phase == "auction" else game.phase
    order = outcome.order
    return evolve(game, powers=powers, turn_track=order, to_act=order[0], passes=0, phase=phase)


PROCEDURE = Procedure(
    "cardless.auction",
    resolve=resolve,
    choices=[BID, TOKENS],
    headline="order",
    gather=gather,
    apply=apply,
)

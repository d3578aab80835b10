"""Doctrine's actions in the cardless game, the best first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import product
from math import sqrt
from random import Random
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.engine.decision import OrderSteps
from nap_cli.games.cardless.deeds import PASS
from nap_cli.games.cardless.legal_actions import DONE, REFITTED, LegalActions, Words
from nap_cli.games.cardless.procedures import sea_battle, volley
from nap_cli.games.cardless.state import CardlessGame, Province
from nap_cli.games.cardless.units import Counts, counts_of
from nap_cli.games.common.appraisal import Appraisal, March, Prospects
from nap_cli.games.common.graph import Borders, borders, per_map
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Temper, Weighed, best_first, chance_to_win
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_DYING = 0.5  # the share of an even foe that even the loser of a battle takes with it
_BEATEN = 0.65  # the share of its own that the loser has lost when it withdraws
_FULL_VOLLEY = 7.0  # the strength beyond which more units bring no more dice
_SURE = 0.85  # with this chance it does not wait for help


@frozen
class CardlessTemper(Temper):
    RULE: ClassVar[str] = "cardless.doctrine"


@lru_cache(maxsize=4096)
def _fighting_strength(numbers: volley.VolleyNumbers, units: Counts, commander: bool) -> float:
    """The root of units times mean hits, so that equal strengths fight evenly."""
    dice = min(4, numbers.dice(units, commander, 0))
    throws = [tuple(sorted(faces)) for faces in product(volley.D6.faces, repeat=dice)]
    hits = sum(len(volley.best_matching(numbers, units, faces)) for faces in throws) / len(throws)
    return 2 * sqrt(sum(units) * hits)


def strength_of(game: CardlessGame, key: str, rules: Rulebook) -> float:
    if (army := game.armies.get(key)) is None:
        return 2 * sqrt((len(volley.D6.faces) + 1 - rules[sea_battle.Rules].hits_from) / 6)
    numbers = volley.VolleyNumbers.of(rules[volley.Rules])
    return _fighting_strength(numbers, counts_of(army.units or ()), bool(army.commander))


def strengths(game: CardlessGame, rules: Rulebook) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {power: defaultdict(float) for power in game.powers}
    for key, piece in game.present.items():
        if key in game.pieces_in(piece.at_):
            found[piece.power][piece.at_] += strength_of(game, key, rules)
    return found


@per_map
def by_land_or_sea(provinces: Mapping[str, Province]) -> Borders:
    """The borders without the coasts, since no army fights a fleet."""
    ways = borders({key: one.adjacent for key, one in provinces.items()})
    return {
        key: tuple(one for one in near if provinces[one].sea == provinces[key].sea)
        for key, near in ways.items()
    }


class CardlessOutlook(Appraisal):
    strikes = (1.0, 0.05)
    raids = (0.9, 0.7)
    pace = 2
    attraction = 0.045
    quarry = 0.3
    guard = 0.35
    urgency = 1.2
    lasting = 0.75
    future = 0.3
    stormed = 0.9
    menace = 0.2
    strays = (0.35, 0.25)  # by steps, the chance that an ally's army enters what is left empty
    recruit = 0.2  # for the strength that a refit adds, in each season that is left

    def __init__(self, play: MapPlay[Any], game: CardlessGame, rules: Rulebook) -> None:
        super().__init__(play, game, rules, game.acting, rules[CardlessTemper])
        self.ways, self.allies = by_land_or_sea(game.provinces), defaultdict[str, float](float)
        movers = defaultdict[str, float](float)
        for key, piece in game.present.items():
            if piece.power != self.side and key in game.pieces_in(piece.at_):
                if not game.are_enemies(self.side, piece.power):
                    self.allies[piece.at_] += strength_of(game, key, rules)
                elif self.turns_left > 0 or not piece.spent:
                    movers[piece.at_] += strength_of(game, key, rules)
        self.movers, self.opens = movers, play.turn(game) == 1 and game.phase == "spring"
        self.spared = set[
            str
        ]()  # an ally's objectives, which it keeps out of until the enemy comes
        homes = play.first_holders(game)
        for at in list(self.prize):
            holder, home = self.held.get(at, self.side), homes.get(at)
            is_allys = holder != self.side and not game.are_enemies(self.side, holder)
            # Only one power wins, so it takes back its own, and the conquests of an ally who leads.
            is_rival = home != holder and self.scores[holder] > self.scores[self.side]
            is_claimed = (home == self.side or is_rival) and at not in self.allies
            if game.provinces[at].garrison or (is_allys and not is_claimed):
                del self.prize[at], self.peril[at]
                if is_allys and at not in self.enemy:
                    self.spared.add(at)

    def prospects(
        self, at: str, attacking: float, defending: float, edge: int, *, attacks: bool
    ) -> Prospects:
        """A battle goes on until one side gives up. An ally who is there lends his troops."""
        lent = self.allies.get(at, 0)
        first, second = (attacking + lent, defending) if attacks else (attacking, defending + lent)
        first, second = (min(one, sqrt(one * _FULL_VOLLEY)) for one in (first, second))
        wins = chance_to_win(first, second)
        loses = 1 - wins
        dealt = defending * (wins * _BEATEN + loses * _DYING * min(1, first / second) ** 2)
        taken = attacking * (loses * _BEATEN + wins * _DYING * min(1, second / first) ** 2)
        return Prospects(dealt, taken, wins, loses)

    def left_empty(self, at: str, is_passed: bool, risk: float) -> float:
        """Only one power wins, so what an ally's troops inherit or walk into is lost too."""
        worth = super().left_empty(at, is_passed, risk)
        chance = 1 if at in self.allies else self._strays.get(at, 0)
        return worth - chance * max(0, worth + self.peril[at] / 2)

    @cached_property
    def _strays(self) -> Mapping[str, float]:
        return self._reach(self.allies, self.enemy, self.strays)

    def worth(self, at: str, strength: float, edge: int, threat: float) -> float:
        """Enemies may share a province without a battle."""
        worth = self.standing(at, strength, edge, threat)
        return worth + max(0, self.storming(at, strength)) if at in self.enemy else worth


def preferences(
    outlook: CardlessOutlook, legal: LegalActions, random: Random | None
) -> list[OrderSteps]:
    """Single deeds, and marches that end in a battle."""
    weighed = [*_battles(outlook, legal), *_moves(outlook, legal), *_refits(outlook, legal)]
    return best_first(weighed, (PASS,), random, opens=outlook.opens)


def _ended(legal: LegalActions, *texts: str) -> OrderSteps:
    return texts if legal.is_last else (*texts, DONE)


def _battles(outlook: CardlessOutlook, legal: LegalActions) -> Iterator[Weighed]:
    for text, (_, place, _) in legal.battles():
        yield outlook.storming(place, outlook.own[place]) - outlook.bother, _ended(legal, text)


def _moves(outlook: CardlessOutlook, legal: LegalActions) -> Iterator[Weighed]:
    """A march ends in a battle at once, unless another army is to come up first."""
    marches = [one for one in _marches(legal) if outlook.spared.isdisjoint(one.route)]
    for gain, march in outlook.ranked(marches):
        (text, deed), to = march.way, march.route[-1]
        attack = None
        if to in outlook.enemy and not legal.is_last:
            columns = (one for one in marches if one.route[-1] == to and one.stack != march.stack)
            strength = outlook.own[to] + march.strength
            is_sure = (
                outlook.prospects(to, strength, outlook.enemy[to], 0, attacks=True).wins > _SURE
            )
            if (is_sure or not any(columns)) and outlook.storming(to, strength) > 0:
                attack = _attack_after(legal, deed)
        yield gain, (text, *attack) if attack else _ended(legal, text)


def _marches(legal: LegalActions) -> Iterator[March]:
    game = legal.game
    for text, deed in legal.marches():
        key, to = deed[1], deed[-1]
        strength = strength_of(game, key, legal.rules)
        if strength and (key in game.armies or game.provinces[to].sea):
            yield March((key,), game.pieces[key].at_, deed[2:], strength, 0, 0, (text, deed))


def _attack_after(legal: LegalActions, march: Words) -> OrderSteps | None:
    arrived = legal.after(march)
    attacks = (text for text, deed in arrived.battles() if deed[1] == march[-1])
    return next((_ended(arrived, text) for text in attacks), None)


def _refits(outlook: CardlessOutlook, legal: LegalActions) -> Iterator[Weighed]:
    """The barracks go where they add most."""
    game, numbers = legal.game, volley.VolleyNumbers.of(legal.rules[volley.Rules])
    barracks = game.powers[legal.power].barracks or ()
    for key, army in game.armies.items() if barracks else ():
        if army.power == legal.power and army.at and not army.spent:
            units = counts_of([*(army.units or ()), *barracks])
            added = _fighting_strength(numbers, units, bool(army.commander))
            added -= strength_of(game, key, legal.rules)
            gain = outlook.arriving(March((key,), "", (army.at,), added, 0))
            gain += added * outlook.recruit * min(3, outlook.turns_left)
            takes = (f"take {unit}" for unit in barracks)
            yield gain, _ended(legal, f"refit {key}", *takes, REFITTED)

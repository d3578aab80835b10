"""Doctrine's actions in the cardless game, the best first."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import sqrt
from typing import ClassVar

from attrs import frozen

from nap_cli.engine.decision import OrderSteps
from nap_cli.games.cardless.deeds import PASS
from nap_cli.games.cardless.legal_actions import DONE, REFITTED, LegalActions, Words
from nap_cli.games.cardless.procedures import sea_battle, volley
from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.cardless.units import Counts, counts_of
from nap_cli.games.common.outlook import (
    Outlook,
    Prospects,
    Temper,
    Weighed,
    best_first,
    chance_to_win,
)
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_BOTHER = 0.1
_RECRUIT = 1.5  # for each unit that comes out of the barracks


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


class CardlessOutlook(Outlook):
    pace = 4
    attraction = 0.06
    quarry = 0.5

    def prospects(self, at: str, attacking: float, defending: float) -> Prospects:
        wins = chance_to_win(attacking, defending)
        return Prospects(wins * defending - (1 - wins) * attacking, wins, 1 - wins)


def preferences(outlook: CardlessOutlook, legal: LegalActions) -> list[OrderSteps]:
    """Single deeds, and marches that end in a battle."""
    outlook.points = _winnable(outlook, legal.game)
    weighed = [*_battles(outlook, legal), *_marches(outlook, legal), *_refits(legal)]
    return best_first(weighed, (PASS,))


def _winnable(outlook: CardlessOutlook, game: CardlessGame) -> dict[str, float]:
    """The objectives that no other power garrisons."""
    points = outlook.points.items()
    return {at: n for at, n in points if game.provinces[at].garrison in (None, outlook.side)}


def _ended(legal: LegalActions, *texts: str) -> OrderSteps:
    return texts if legal.is_last else (*texts, DONE)


def _battles(outlook: CardlessOutlook, legal: LegalActions) -> Iterator[Weighed]:
    for text, (_, place, _) in legal.battles():
        yield _worth_fighting(outlook, place, outlook.own[place]), _ended(legal, text)


def _worth_fighting(outlook: CardlessOutlook, place: str, strength: float) -> float:
    """Enemies may share a province, so a battle is weighed against leaving things as they are."""
    lead, wins, loses = outlook.prospects(place, strength, outlook.enemy.get(place, 0))
    points = 2 * outlook.points.get(place, 0)
    spoils = -loses * points if outlook.held.get(place) == outlook.side else wins * points
    return outlook.per_loss * lead + spoils + 2 * (outlook.aggression - 1) - _BOTHER


def _marches(outlook: CardlessOutlook, legal: LegalActions) -> Iterator[Weighed]:
    game = legal.game
    for text, deed in legal.marches():
        key, to = deed[1], deed[-1]
        at, strength = game.pieces[key].at_, strength_of(game, key, legal.rules)
        if not strength or (key in game.navy and not game.provinces[to].sea):
            continue
        gain = outlook.gain(at, strength, deed[2:]) - _BOTHER
        if to not in outlook.enemy or legal.is_last:
            yield gain, _ended(legal, text)
        elif attack := _attack_after(legal, deed):
            yield gain, (text, *attack)


def _attack_after(legal: LegalActions, march: Words) -> OrderSteps | None:
    arrived = legal.after(march)
    attacks = (text for text, deed in arrived.battles() if deed[1] == march[-1])
    return next((_ended(arrived, text) for text in attacks), None)


def _refits(legal: LegalActions) -> Iterator[Weighed]:
    """The barracks go to the weakest ready army."""
    game = legal.game
    barracks = game.powers[legal.power].barracks or ()
    ready = [
        key
        for key, army in game.armies.items()
        if army.power == legal.power and army.at and not army.spent
    ]
    if barracks and ready:
        key = min(ready, key=lambda key: len(game.armies[key].units or ()))
        takes = (f"take {unit}" for unit in barracks)
        yield _RECRUIT * len(barracks), _ended(legal, f"refit {key}", *takes, REFITTED)

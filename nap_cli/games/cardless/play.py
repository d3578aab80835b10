"""The order of play in the cardless game: the auction, three campaigns, and the upkeep."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.engine.play.protocol import Applied
from nap_cli.games.cardless import doctrine
from nap_cli.games.cardless.battle_result import ATTACKER, DEFENDER, NOBODY, Outcome
from nap_cli.games.cardless.check import lacking
from nap_cli.games.cardless.legal_actions import LegalActions
from nap_cli.games.cardless.movement import why_no_step
from nap_cli.games.cardless.parse_deeds import deeds_in
from nap_cli.games.cardless.procedures.act import AFTER
from nap_cli.games.cardless.sheet_terms import CardlessSheets
from nap_cli.games.cardless.state import CardlessGame, CardlessProgress
from nap_cli.games.cardless.status import due
from nap_cli.games.common import estimate
from nap_cli.games.common.graph import Borders
from nap_cli.games.common.lacking import refuse_if_lacking
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.state_updates import name_in, names_in, with_entry, with_pieces
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import named_in

RULE = "cardless.order-of-play"


class CardlessPlay(MapPlay[CardlessGame]):
    rule = RULE
    effort = 150
    weights = (0.221, 0.186, 0.091)
    loss = "unit"
    sheets = CardlessSheets()

    def sides(self, state: CardlessGame) -> Sequence[str]:
        return list(state.powers)

    def side_name(self, state: CardlessGame, side: str) -> str:
        return name_in(state.powers, side)

    def are_enemies(self, state: CardlessGame, one: str, other: str) -> bool:
        return state.are_enemies(one, other)

    def turn(self, state: CardlessGame) -> int:
        return state.year - state.play.first_year + 1 if state.play else 1

    def clock(self, state: CardlessGame) -> int:
        return state.year

    def example_last_turn(self, state: CardlessGame) -> int:
        return state.year + 1

    def open_play(self, state: CardlessGame, rules: Rulebook) -> CardlessGame:
        refuse_if_lacking(lacking(state))
        return evolve(state, play=CardlessProgress(first_year=state.year))

    def automatic(self, state: CardlessGame, rules: Rulebook) -> Order | Advance | None:
        for place in state.lapsed_battles():  # after an edit
            sentence = f"The battle in {name_in(state.provinces, place)} is called off"
            declared = with_entry(state.declared, place, None)
            return Advance(RULE, sentence, partial(evolve, declared=declared))
        if (
            _withdrawing(state)
            or _undecided(state)
            or (state.phase in AFTER and not state.declared)
        ):
            return None
        helps = _helping(state) if state.declared else {}
        allies = {
            f"{role}_ally": tuple(power for power in helps if helps[power] == role)
            for role in (ATTACKER, DEFENDER)
            if role in helps.values()
        }
        return due(state)[0]._replace(flags=allies)

    def decision(self, view: CardlessGame, rules: Rulebook) -> Decision:
        if leaving := _withdrawing(view):
            return _withdrawal(view, leaving)
        if third_powers := _undecided(view):
            return _help(view, third_powers[0])
        return LegalActions(view, rules).decision()

    def refusals(self, view: CardlessGame, rules: Rulebook, order: Order) -> Iterator[str]:
        if _withdrawing(view):
            yield "The side that withdrew must first say where to."
        elif _undecided(view):
            yield "Each third power must first say whom it helps."

    def side_of(self, state: CardlessGame, order: Order, owner: str) -> str:
        if order.procedure == "cardless.auction":
            return owner
        return str(getattr(state.declared[order.names[0]], owner))

    def guess(self, view: CardlessGame, rules: Rulebook, words: Sequence[str]) -> Order | None:
        pieces = named_in(words, {key: name_in(view.pieces, key) for key in view.pieces})
        where = named_in(words, self.places(view))
        if where and words[0] in ("attack", "declare"):
            return order("cardless.act", view.acting, f"declare {where[-1]}")
        if pieces and words[0] in ("refit", "transfer"):
            more = pieces[1:2] if words[0] == "transfer" else [f"+{words[-1]}"]
            return order("cardless.act", view.acting, " ".join([words[0], pieces[0], *more]))
        if pieces and where:
            return order("cardless.act", view.acting, f"march {pieces[0]} {where[0]}")
        return None

    def move_on(self, state: CardlessGame, rules: Rulebook, applied: Applied) -> CardlessGame:
        if not isinstance(applied.outcome, Outcome):
            return state
        pieces = applied.before.pieces
        lost = Counter(pieces[key].power for key, _ in applied.outcome.losses)
        return with_progress(state, helps={}, lost=dict(Counter(progress(state).lost) + lost))

    def inflicted(self, state: CardlessGame, applied: Applied) -> Mapping[str, int]:
        given, before = applied.order, applied.before
        if not (isinstance(applied.outcome, Outcome) and isinstance(given, Order)):
            return {}
        if (battle := before.declared.get(given.names[0])) is None:
            return {}
        lent: Any = given.flags.get("attacker_ally", ())
        losers = (before.pieces[key].power for key, _ in applied.outcome.losses)
        return Counter(
            battle.defender if one in (battle.attacker, *lent) else battle.attacker
            for one in losers
        )

    def losses(self, state: CardlessGame) -> Mapping[str, int]:
        return {power: state.play.lost.get(power, 0) if state.play else 0 for power in state.powers}

    def places(self, state: CardlessGame) -> Mapping[str, str]:
        return names_in(state.provinces)

    def ways(self, state: CardlessGame) -> Borders:
        return state.borders

    def troops(self, state: CardlessGame) -> Mapping[str, Collection[str | None]]:
        troops: dict[str, set[str | None]] = {power: set() for power in state.powers}
        for key, piece in state.pieces.items():
            if piece.arrives or key in state.pieces_in(piece.at_):
                troops[piece.power].add(piece.at)
        for key, province in state.provinces.items():
            if province.garrison:
                troops[province.garrison].add(key)
        return troops

    def passed_through(self, applied: Applied) -> Iterator[str]:
        given, before = applied.order, applied.before
        if isinstance(given, Order) and given.procedure == "cardless.act":
            for verb, words in deeds_in(given.names[1:], before):
                army = before.armies.get(words[0]) if verb == "force-march" and words[2:] else None
                if army and army.units and words[1] in before.provinces:
                    is_empty = not before.powers_in(words[1])
                    if is_empty and not before.provinces[words[1]].garrison:
                        yield words[1]

    def strengths(self, state: CardlessGame, rules: Rulebook) -> Mapping[str, Mapping[str, float]]:
        return doctrine.strengths(state, rules)

    def moves_left(self, state: CardlessGame) -> int:
        """The seasons that follow this one."""
        later = list(AFTER).index(state.phase) + 1 if state.phase in AFTER else 0
        return len(AFTER) * (self.turns_left(state) + 1) - later

    def preferences(
        self, view: CardlessGame, rules: Rulebook, decision: Decision, random: Random | None = None
    ) -> Iterable[OrderSteps]:
        if decision.advice:
            return [(decision.advice,), *((option.text,) for option in decision.options)]
        outlook = doctrine.CardlessOutlook(self, view, rules)
        return doctrine.preferences(outlook, LegalActions(view, rules), random)

    varied_preferences = preferences

    def features_by_side(self, state: CardlessGame, rules: Rulebook) -> dict[str, list[float]]:
        """What `weights` weigh for each power."""
        scores = {one.side: one.score for one in self.standing(state, rules)}
        return estimate.features_by_side(
            self.strengths(state, rules),
            doctrine.by_land_or_sea(state.provinces),
            self.prizes(state),
            self.holders(state),
            scores,
            self.moves_left(state),
        )

    def estimate(self, state: CardlessGame, rules: Rulebook) -> Mapping[str, float]:
        return estimate.chances(self.weights, self.features_by_side(state, rules))

    def stops_playout(self, root: CardlessGame, state: CardlessGame, orders: int) -> bool:
        """It goes on until the next campaign begins, or the game ends."""
        return state.phase in AFTER and (state.year, state.phase) != (root.year, root.phase)


def _withdrawing(game: CardlessGame) -> list[str]:
    return [key for key in progress(game).withdrawing if key in game.pieces]


def _helping(game: CardlessGame) -> dict[str, str]:
    """What each third power does in the next battle. An edit may have taken one away."""
    place, battle = next(iter(game.declared.items()))
    third = set(game.powers_in(place)) - {battle.attacker, battle.defender}
    return {power: role for power, role in progress(game).helps.items() if power in third}


def _undecided(game: CardlessGame) -> list[str]:
    """The third powers that have yet to say whom they help in the next battle."""
    for place, battle in game.declared.items():
        decided = battle.attacker, battle.defender, *progress(game).helps
        return [power for power in game.powers_in(place) if power not in decided]
    return []


def _help(game: CardlessGame, power: str) -> Decision:
    place, battle = next(iter(game.declared.items()))
    name, helps = name_in(game.powers, power), progress(game).helps
    options, advice = [], "stay out"
    for role, other in (ATTACKER, battle.attacker), (DEFENDER, battle.defender):
        lend = partial(with_progress, helps={**helps, power: role})
        sentence = f"{name} helps {name_in(game.powers, other)}"
        options.append(
            Option(f"help {other}", Advance(RULE, sentence, lend), f"the {role}", "Help")
        )
        advice = advice if game.are_enemies(power, other) else options[-1].text
    aside = partial(with_progress, helps={**helps, power: NOBODY})
    options.append(Option("stay out", Advance(RULE, f"{name} stays out", aside), "", "Help"))
    prompt = f"There is a battle in {name_in(game.provinces, place)}. Help a side, or stay out."
    return Decision(power, prompt, options, advice)


def _withdrawal(game: CardlessGame, keys: list[str]) -> Decision:
    first = game.pieces[keys[0]]
    name, by_sea = name_in(game.powers, first.power), game.provinces[first.at_].sea
    places = [to for to in game.provinces if not why_no_step(game, first.at_, to, by_sea)]
    options = [
        Option(
            f"withdraw to {to}" if to != first.at_ else "stay",
            Advance(
                RULE,
                f"{name} withdraws to {name_in(game.provinces, to)}"
                if to != first.at_
                else f"{name} stays",
                partial(_withdraw, keys=keys, to=to),
            ),
            group="Withdraw",
        )
        for to in [*sorted(places, key=partial(_exposure, game, first.power)), first.at_]
    ]
    return Decision(first.power, "Withdraw to a neighbour, or stay.", options, options[0].text)


def _exposure(game: CardlessGame, power: str, place: str) -> tuple[int, int, int]:
    """A beaten force shuns the enemy, then seeks its friends, and then keeps its distance."""

    def count(at: str, *, hostile: bool) -> int:
        powers = {*game.powers_in(at), game.provinces[at].garrison}
        return sum(game.are_enemies(power, one) == hostile for one in powers if one)

    near = sum(count(at, hostile=True) for at in game.borders[place])
    return count(place, hostile=True), -count(place, hostile=False), near


def _withdraw(game: CardlessGame, keys: list[str], to: str) -> CardlessGame:
    return with_progress(with_pieces(game, keys, at=to), withdrawing=())


PLAY = CardlessPlay()

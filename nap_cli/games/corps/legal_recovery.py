"""A side's recovery under fog, as one order: the enemy cannot count the choices in it."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, Option, OrderSteps
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.games.corps.decks import NO_CARD, cards_of
from nap_cli.games.corps.procedures import recovery
from nap_cli.games.corps.state import CorpsGame, Nation, Rest
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled

RECOVER = "recover"


class LegalRecovery:
    def __init__(self, game: CorpsGame, side: Nation, rules: Rulebook, rule_id: str) -> None:
        self.game, self.side, self.rule_id = game, side, rule_id
        self.rules, self.deck = rules[recovery.Rules], cards_of(side, rules)
        self.hand = recovery.in_hand(game, side, rules)
        self.book, own = rules, recovery.neediest_first(game, side)
        self.tired = {key: one for key in own if (one := game.corps[key]).spent and one.fatigue}

    def decision(self, rest: Rest | None = None) -> Decision:
        rest = rest or Rest()
        sentence = f"{titled(self.side)} is ready for the recovery"
        done = Advance(self.rule_id, sentence, partial(_settle, side=self.side, rest=rest))
        options = [
            *self._steps(rest),
            Option(RECOVER, done, "With no more cards", "Finish", "done"),
        ]
        return Decision(self.side, "Give any tired corps a card, and recover.", options)

    def doctrine(self) -> OrderSteps:
        rest, steps = Rest(), []
        for key, corps in self.tired.items():
            hand = {card: self.deck[card] for card in self._values(rest)}
            card = recovery.doctrines_card(corps, hand, self.book, is_led=True)
            if card != NO_CARD:
                rest = evolve(rest, cards={**rest.cards, key: card})
                steps.append(f"play {card} on {key}")
        return (*steps, RECOVER)

    def _steps(self, rest: Rest) -> Iterator[Option]:
        for key, corps in self.tired.items():
            group, fatigue = f"{self.game.name(key)}, at fatigue {corps.fatigue}", corps.fatigue
            if card := rest.cards.get(key):
                fatigue -= self.deck[card].recovery
            for other, value in self._values(rest).items() if not card else ():
                step = partial(self.decision, evolve(rest, cards={**rest.cards, key: other}))
                label = f"sheds {value}; {self.deck[other].printed}"
                yield Option(f"play {other} on {key}", step, label, group)
            wastes = fatigue >= self.rules.wastes_from
            if wastes and corps.infantry and corps.cavalry and key not in rest.cavalry:
                step = partial(self.decision, evolve(rest, cavalry=(*rest.cavalry, key)))
                yield Option(f"{key} loses cavalry", step, "if it wastes, and no infantry", group)

    def _values(self, rest: Rest) -> dict[str, int]:
        """The recovery value of each card that is still in the hand."""
        played = list(rest.cards.values())
        left = (card for card in self.hand if self.hand.count(card) > played.count(card))
        return {card: self.deck[card].recovery for card in left}


def _settle(game: CorpsGame, side: Nation, rest: Rest) -> CorpsGame:
    return with_progress(game, resting={**progress(game).resting, side: rest})

"""The decision at which a saved battle waits, with each legal order as a `land.battle` order."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import islice

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.games.campaign.land.ai import doctrine_for
from nap_cli.games.campaign.land.battle.controller import BACK
from nap_cli.games.campaign.land.battle.display import order_label, unit_label, waiting_for
from nap_cli.games.campaign.land.battle.legal_orders import (
    LEGAL_ORDERS,
    RETREAT_OPTIONS,
    BattleOrder,
    by_subject,
    pursuit_options,
)
from nap_cli.games.campaign.land.battle.saved_state import taken_up
from nap_cli.games.campaign.land.battle.setup import add_nations
from nap_cli.games.campaign.land.battle.whole_orders import whole_orders
from nap_cli.games.campaign.land.boards import board_for
from nap_cli.games.campaign.land.boards.limits import BattleRules
from nap_cli.games.campaign.procedures import battle_size
from nap_cli.games.campaign.rules.lone_battle import HAND_OVER, still_played
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook

CONTINUE = "continue"

_WORDS = {
    "rout": "starts routed",
    "square": "in square",
    "skirmish": "in skirmish order",
    "recover": "recovers",
    "pass": "passes",
    "pass-all": "pass all",
    "done": "done",
}
_WHOLE_LINE = "Whole line"
_OTHER_UNITS_TRIED = 4


class WaitingBattle:
    """A battle under way, as the side that must decide finds it."""

    def __init__(self, game: Campaign, area: str, rules: Rulebook) -> None:
        self.area, self.fight = area, taken_up(game, area, rules)
        add_nations(self.fight, game)
        self.board = board_for(self.fight, rules)
        self.doctrine = doctrine_for(self.board)
        self.army = self.fight.side(self.fight.turn)
        self.prompt = f"Battle in {name_in(game.regions, area)}. {waiting_for(self.fight)}"
        is_quick = rules[battle_size.Rules].quick_battles
        self.is_played = not is_quick and self.fight.players in (None, "both", self.army.role)

    @cached_property
    def groups(self) -> dict[str, list[BattleOrder]]:
        """The legal orders by unit. There are none when the question is to retreat or pursue."""
        legal = LEGAL_ORDERS.get(self.fight.phase)
        return by_subject(self.army, legal(self.board, self.army)) if legal else {}

    @property
    def answers(self) -> Mapping[str, str]:
        """The options after a round or after the battle, with their labels."""
        if self.fight.phase == "pursuit":
            return pursuit_options(self.fight, self.army)
        return RETREAT_OPTIONS if self.fight.phase == "retreat" else {}

    def decision(self) -> Decision:
        if self.is_played and self.answers:
            options = [
                Option(key, self._choosing(key), label) for key, label in self.answers.items()
            ]
            advice = self.doctrine.answer(self.army)
        elif self.is_played and self.groups:
            options, advice = self._unit_options()
        else:  # only a hand edit leaves a battle where nobody has a choice
            go_on = Option(CONTINUE, self._choosing(), "Play on to the next decision")
            return Decision(self.army.role, self.prompt, [go_on], CONTINUE)
        return Decision(self.army.role, self.prompt, [*options, *self._for_many()], advice)

    def preferences(self) -> Iterator[OrderSteps]:
        """Other sensible orders than doctrine's own: one for each of a few units, and to stop."""
        if not self.is_played:
            return
        yield from ((key,) for key in self.answers)
        army, groups = self.army, self.groups
        firsts = [self.doctrine.best_first(army, own)[0] for own in groups.values()]
        kinds: dict[object, BattleOrder] = {}
        for one in self.doctrine.best_first(army, firsts):
            if piece := one.piece:
                kinds.setdefault((piece.type, piece.cv, piece.state, one.id), one)
        yield from map(self._path, islice(kinds.values(), _OTHER_UNITS_TRIED))
        yield from (self._path(one) for one in firsts if one.piece is None)

    def _unit_options(self) -> tuple[list[Option], str]:
        """Doctrine's order first, whole, and then an option for each unit."""
        advised = self._whole(self.doctrine.order(self.army), "Doctrine advises")
        options = []
        for key, own in self.groups.items():
            if self._is_step(key):
                label = partial(self._unit_label, own)
                options.append(Option(key, partial(self._unit_step, key), label, "Units"))
            else:
                options += [self._whole(one, "Units" if one.piece else "Finish") for one in own]
        return [advised, *(one for one in options if one.text != advised.text)], advised.text

    def _is_step(self, subject: str) -> bool:
        return len(self.groups) > 1 and len(self.groups[subject]) > 1

    def _path(self, one: BattleOrder) -> OrderSteps:
        return (one.subject, _words(one)) if self._is_step(one.subject) else (_text(one),)

    def _unit_label(self, own: list[BattleOrder]) -> str:
        return unit_label(self.board, self.army, self.doctrine.best_first(self.army, own))

    def _unit_step(self, key: str) -> Decision:
        options = [
            Option(_words(one), self._order(one), self._label(one), alias=one.id)
            for one in self.doctrine.best_first(self.army, self.groups[key])
        ]
        return Decision(self.army.role, f"What does {self.army.units[key].label} do?", options)

    def _whole(self, one: BattleOrder, group: str) -> Option:
        alias = f"{one.subject} {one.id}" if one.piece else ""
        return Option(_text(one), self._order(one), self._label(one), group, alias)

    def _label(self, one: BattleOrder) -> "partial[str]":
        return partial(order_label, self.board, self.army, one)

    def _order(self, one: BattleOrder) -> Order:
        """The answers that `nap land battle` needs, from the question that it stopped at."""
        fight, has_other_orders = self.fight, len(self.groups[one.subject]) > 1
        if fight.selected == one.subject:
            return (
                self._choosing(one.id) if has_other_orders or not fight.moved else self._choosing()
            )
        answers = [BACK] if fight.selected else []
        if has_other_orders:
            answers += [one.subject, one.id]
        elif len(self.groups) > 1:
            answers.append(one.subject)
        return self._choosing(*answers)

    def _choosing(self, *answers: str) -> Order:
        return Order(BattleRules.RULE, (self.area,), {"choose": answers} if answers else {})

    def _for_many(self) -> Iterator[Option]:
        yield self._hand_over()
        orders = [one for own in self.groups.values() for one in own]
        back = [BACK] if self.fight.selected else []
        for key, label in whole_orders(self.doctrine, self.army, orders).items():
            yield Option(key.replace("-", " "), self._choosing(*back, key), label, _WHOLE_LINE)

    def _hand_over(self) -> Option:
        left = still_played(self.fight.players, self.army.role)
        label = f"Doctrine gives all further orders of {self.army.name} in this battle"
        then = order(BattleRules.RULE, self.area, players=left)
        return Option(HAND_OVER, then, label, _WHOLE_LINE, "doctrine")


def _words(one: BattleOrder) -> str:
    """What the unit does, to follow its id."""
    if one.target:
        return f"attacks {one.target.id}"
    return f"to {one.to}" if one.to else _WORDS[one.verb]


def _text(one: BattleOrder) -> str:
    return f"{one.piece.id} {_words(one)}" if one.piece else _words(one)

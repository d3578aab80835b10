"""The actions that a power may order, a deed at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from typing import NamedTuple

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.dice_source import DiceSource, no_randomness
from nap_cli.engine.order import Order, order
from nap_cli.engine.referee.base import Referee
from nap_cli.games.cardless.deeds import PASS, VERBS, Deed, bars_to_forced_march
from nap_cli.games.cardless.movement import command_for, why_no_step
from nap_cli.games.cardless.procedures import act
from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.cardless.units import counts_of, described, without
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook

Words = tuple[str, ...]  # a deed: its verb, and then ids

DONE, REFITTED = "done", "refitted"


class LegalActions(NamedTuple):
    """An action so far: the deeds that it holds, and the game as they leave it."""

    game: CardlessGame
    rules: Rulebook
    deeds: tuple[Words, ...] = ()

    @property
    def power(self) -> str:
        return self.game.acting

    def decision(self) -> Decision:
        game, options = self.game, [*self._marches(), *self._battles(), *self._staff_work()]
        if self.deeds:
            options.append(Option(DONE, self._order(self.deeds), "No other deed", "Finish", PASS))
            return Decision(self.power, "Add another deed, or say done.", options)
        options.append(Option(PASS, self._order(((PASS,),)), "Take no action", "Finish"))
        return Decision(self.power, f"{game.phase.title()} {game.year}: act, or pass.", options)

    def after(self, deed: Words) -> "LegalActions":
        referee = Referee(self.rules, DiceSource(no_randomness), PlayerInputs())
        game = VERBS[deed[0]].do(Deed(self.game, self.power, deed[1:], referee))
        return LegalActions(game, self.rules, (*self.deeds, deed))

    @property
    def is_last(self) -> bool:
        """Whether one more deed fills the action."""
        return len(self.deeds) + 1 >= self.rules[act.Rules].deeds

    def marches(self) -> Iterator[tuple[str, Words]]:
        """Each march and forced march, with its text."""
        game = self.game
        for key, piece in game.present.items():
            if piece.power != self.power or piece.spent:
                continue
            by_sea, ends = key in game.navy, set[str]()
            near = [to for to in game.provinces if not why_no_step(game, piece.at_, to, by_sea)]
            yield from ((f"{key} to {to}", ("march", key, to)) for to in near)
            for through in near if not by_sea else ():
                for to in game.borders[through]:
                    is_new = to not in near and to not in ends
                    if is_new and not bars_to_forced_march(game, game.armies[key], through, to):
                        ends.add(to)
                        yield f"{key} to {to}", ("force-march", key, through, to)

    def battles(self) -> Iterator[tuple[str, Words]]:
        """Each battle that the power may declare, with its text."""
        game = self.game
        for place in dict.fromkeys(
            one.at_ for one in game.present.values() if one.power == self.power
        ):
            there = game.powers_in(place)
            if self.power in there and place not in game.declared:
                for enemy in (other for other in there if game.are_enemies(self.power, other)):
                    yield f"attack {enemy} in {place}", ("declare", place, enemy)

    def _marches(self) -> Iterator[Option]:
        for text, deed in self.marches():
            through = name_in(self.game.provinces, deed[2])
            yield self._option(
                text, deed, f"forced march by {through}" if deed[3:] else "", "March"
            )

    def _battles(self) -> Iterator[Option]:
        for text, deed in self.battles():
            option = self._option(text, deed, "", "Battle")
            yield option._replace(odds=partial(self._battle, deed))

    def _battle(self, deed: Words) -> tuple[CardlessGame, Order]:
        return self.after(deed).game, order(f"cardless.{command_for(self.game, deed[1])}", deed[1])

    def _staff_work(self) -> Iterator[Option]:
        game = self.game
        own = {
            key: army for key, army in game.armies.items() if army.power == self.power and army.at
        }
        for key, army in own.items():
            if not army.spent and (army.units or game.powers[self.power].barracks):
                step, label = partial(self._refit, key, ()), described(counts_of(army.units or ()))
                yield Option(f"refit {key}", step, label, "Refit")
        for old, new in permutations(own, 2):
            if chief := own[old].commander:
                deed = "transfer", old, new
                yield self._option(f"transfer {old} to {new}", deed, chief, "Commanders")

    def _refit(self, key: str, moved: Words) -> Decision:
        """No kind of unit goes both ways, so that a refit comes to an end."""
        holders = (
            ("take", "+", self.game.powers[self.power].barracks),
            ("leave", "-", self.game.armies[key].units),
        )
        options = []
        for verb, sign, units in holders:
            left = without(units or (), (word[1:] for word in moved if word[0] == sign))
            for unit in dict.fromkeys(left):
                if all(word[0] == sign for word in moved if word[1:] == unit):
                    step = partial(self._refit, key, (*moved, sign + unit))
                    options.append(Option(f"{verb} {unit}", step, "", "Barracks"))
        if moved:
            options.append(self._option(REFITTED, ("refit", key, *moved), "That is all", "Finish"))
        return Decision(self.power, f"Refit {name_in(self.game.armies, key)}.", options)

    def _option(self, text: str, deed: Words, label: str, group: str) -> Option:
        if self.is_last:
            return Option(text, self._order((*self.deeds, deed)), label, group)
        return Option(text, lambda: self.after(deed).decision(), label, group)

    def _order(self, deeds: tuple[Words, ...]) -> Order:
        return order("cardless.act", self.power, *map(" ".join, deeds))

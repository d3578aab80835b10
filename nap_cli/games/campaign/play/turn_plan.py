"""Doctrine's plan for a side's turn, carried out one order at a time by each of its nations."""

from collections.abc import Callable, Iterator
from itertools import chain
from random import Random
from typing import NamedTuple

from nap_cli.engine.decision import Decision
from nap_cli.engine.play.protocol import Plan
from nap_cli.games.campaign.machine.plan import SidesPlan, judge_of, plan_for, voyages_for
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.machine.temper import STYLES, USUAL, Style, whim
from nap_cli.games.campaign.play import doctrine
from nap_cli.games.campaign.play.moves import END, Moves
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.game import Campaign

_WHIMS = 8
# Search's estimate has blind spots, so doctrine's opinion counts too: so much of a win for a point.
_A_POINT, _MOST_DOUBTED = 0.004, 12.0

MovesIn = Callable[[Campaign], Moves | None]  # the moment, if a nation is moving


class TurnPlan(NamedTuple):
    """It is never changed, so that search can follow one plan many times."""

    moves_in: MovesIn
    turn: tuple[Month | None, str]  # the date and the side
    style: Style
    plan: SidesPlan
    has_sailed: str | None = None  # the nation whose fleets have had their orders

    @classmethod
    def made(
        cls, moves_in: MovesIn, moves: Moves, style: Style, random: Random | None = None
    ) -> "TurnPlan":
        plan = plan_for(_survey(moves, style), random)
        return cls(moves_in, (moves.game.date, moves.side), style, plan)

    def orders(self, moves: Moves) -> Iterator[Plan]:
        """The nation's orders, the next first, each with the rest of the plan."""
        own = [one for one in self.plan.marches if one.column.mover == moves.nation]
        if self.has_sailed != moves.nation and moves.voyages.fit:
            for voyage in voyages_for(_survey(moves, self.style), moves.left, own):
                if steps := doctrine.voyage_steps(voyage, moves.voyages):
                    yield Plan(steps, self.then)
        for march in own:
            if steps := doctrine.march_steps(march, moves.marches):
                rest = self._replace(plan=self.plan.after(march), has_sailed=moves.nation)
                yield Plan(steps, rest.then)
        yield Plan((END,), self.then)

    def then(self, game: Campaign, _: Decision) -> Plan | None:
        """The next order, if the side is still moving. After a surprise it plans again."""
        moves = self.moves_in(game) if game.date == self.turn[0] else None
        if moves is None or moves.side != self.turn[1]:
            return None
        if self.plan.holds(game, moves.nation):
            return next(self.orders(moves))
        style = self.style._replace(passes_over=())  # the stacks are no longer those that it meant
        return next(self._replace(plan=plan_for(_survey(moves, style), None)).orders(moves))


def _survey(moves: Moves, style: Style) -> Survey:
    return Survey(moves.play, moves.game, moves.rules, moves.nation, style)


def doctrines_plan(moves_in: MovesIn, moves: Moves, random: Random | None) -> TurnPlan:
    return TurnPlan.made(moves_in, moves, USUAL.varied(random), random)


def rival_plans(moves_in: MovesIn, moves: Moves, random: Random) -> Iterator[Plan]:
    """Doctrine's own plan, and then those of other styles that halt the side's armies elsewhere."""
    own = doctrines_plan(moves_in, moves, random)
    styled = (TurnPlan.made(moves_in, moves, style) for style in STYLES)
    whims = (TurnPlan.made(moves_in, moves, whim(random), random) for _ in range(_WHIMS))
    worth = judge_of(_survey(moves, USUAL))
    usual = worth(own.plan)
    seen: list[set[tuple[str, str]]] = []
    for turn in chain([own], styled, whims):
        ends = {(one.column.keys[0], one.route[-1]) for one in turn.plan.marches if one.is_large}
        if ends not in seen:
            seen.append(ends)
            doubt = _A_POINT * min(_MOST_DOUBTED, max(0.0, usual - worth(turn.plan)))
            yield next(turn.orders(moves))._replace(doubt=doubt)

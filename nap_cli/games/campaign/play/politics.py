"""A led campaign's political orders: in a nation's move, as the month ends, and at a congress."""

from collections.abc import Iterable, Iterator
from random import Random

from nap_cli.engine.cached import cached_property
from nap_cli.engine.decision import Advance, Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.games.campaign.diplomacy import minors
from nap_cli.games.campaign.diplomacy.procedures import (
    annex,
    armistice,
    congress,
    court,
    declare,
    foment,
    peace,
    recruit,
    suppress,
)
from nap_cli.games.campaign.logistics import spies
from nap_cli.games.campaign.machine import politics
from nap_cli.games.campaign.machine.plan import variation
from nap_cli.games.campaign.play.moment import Moment
from nap_cli.games.campaign.play.planned import PlannedMoment
from nap_cli.games.campaign.play.turns import RULE, silent_step, with_finished
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, nation_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.geography import forces_by_region, in_revolt
from nap_cli.games.campaign.state.political_points import points_text
from nap_cli.games.campaign.state.turn_order import moving_nations
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import best_first
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import titled

END = "end politics"


class Politics(PlannedMoment):
    """The political actions with which a nation's move begins."""

    task = "taking its political actions"
    procedures = (
        "logistics.spy",
        *(
            one.PROCEDURE.id
            for one in (annex, armistice, court, declare, foment, recruit, suppress)
        ),
    )

    @cached_property
    def options(self) -> list[Option]:
        """Every legal action."""
        if not self.game.lists(DIPLOMACY):
            return []
        if not nation_of(self.game, self.nation).political_points:
            return [*self._suppressions(), *self._spying()]
        return [*self._on_majors(), *self._on_regions(), *self._suppressions(), *self._spying()]

    def _on_majors(self) -> Iterator[Option]:
        game, rules, nation = self.game, self.rules, self.nation
        others = [key for key in MAJOR_NATIONS if key in game.nations and key != nation]
        for key in others:
            if not declare.why_not(game, rules, nation, key):
                cost = points_text(declare.cost_of(game, rules, nation, key))
                war = order(declare.Rules.RULE, nation, key)
                yield Option(f"declare war on {key}", war, cost, "War and peace", f"declare {key}")
            if not armistice.why_not(game, rules, nation, key):
                offer = order(armistice.Rules.RULE, nation, key)
                yield Option(f"armistice with {key}", offer, "If it agrees", "War and peace")
        for key in others:
            if not court.why_not(game, rules, nation, key):
                needs = f"Needs {politics.leaning(game, rules, nation, key)} on 2d6"
                label = "If it accepts" if court.is_offer(game, key) else needs
                yield Option(
                    f"court {key}", order(court.Rules.RULE, nation, key), label, "Neutrals"
                )

    def _on_regions(self) -> Iterator[Option]:
        game, regions = self.game, self.game.regions or {}
        # It depends only on the owner, so one region answers for all of his.
        samples = {region.owner: at for at, region in regions.items()}
        owners = [key for key, at in samples.items() if not minors.why_not_free(game, at)]
        free = [at for at, region in regions.items() if region.owner in owners]
        entered = list(filter(forces_by_region(game).__contains__, free))
        conquests = [at for at, region in regions.items() if region.homeland != region.owner]
        actions = (
            ("recruit", recruit.why_not, free, "Recruit"),
            ("annex", annex.why_not, entered, "Annex"),
            ("foment", foment.why_not, conquests, "Revolts"),
        )
        for verb, why_not, places, group in actions:
            for at in places:
                if not why_not(game, self.rules, self.nation, at):
                    given, owner = order(f"diplomacy.{verb}", self.nation, at), regions[at].owner
                    label = f"Of {name_in(game.nations, owner)}" if owner else ""
                    yield Option(f"{verb} {at}", given, label, group)

    def _suppressions(self) -> Iterator[Option]:
        for at in in_revolt(self.game):
            is_own = (self.game.regions or {})[at].owner in moving_nations(self.game)
            if is_own and not suppress.why_not(self.game, self.rules, at):
                label = "Its units then stay there"
                yield Option(f"suppress {at}", order(suppress.Rules.RULE, at), label, "Revolts")

    def _spying(self) -> Iterator[Option]:
        if spies.can_spy(self.game, self.nation):
            spend = order("logistics.spy", self.nation)
            yield Option("spy", spend, "Spend a network on the next roll", "Spies")

    def decision(self) -> Decision:
        end = Option(END, silent_step(phase="moves"), "Roll for activations", "Finish")
        points = points_text(nation_of(self.game, self.nation).political_points)
        return self.asking(f"{self.name} has {points}.", [*self.options, end])

    def why_not(self, given: Order) -> Iterable[str]:
        if given.procedure != suppress.Rules.RULE:
            return super().why_not(given)
        owner = (self.game.regions or {})[given.names[0]].owner
        return [] if owner in moving_nations(self.game) else [f"It is {self.name}'s turn."]

    def planned(
        self, play: MapPlay[Campaign], decision: Decision, random: Random | None
    ) -> Iterable[OrderSteps]:
        game, vary = self.game, variation(random)
        weighed = [
            (
                politics.worth(game, self.rules, self.nation, one.then) * vary() - politics.SAVING,
                (one.text,),
            )
            for one in self.options
            if isinstance(one.then, Order)
        ]
        return best_first(weighed, (END,))


class SuingForPeace(Moment):
    """At the end of a month, a nation that may surrender says whether it does."""

    task = "deciding whether to sue for peace"
    procedures = (peace.PROCEDURE.id,)

    def decision(self) -> Decision:
        stays = Advance(
            RULE, f"{self.name} fights on", lambda game: with_finished(game, self.nation)
        )
        sues = Option(
            "sue for peace", order(peace.PROCEDURE.id, self.nation), "It counts as a defeat"
        )
        return self.asking(f"{self.name} may sue for peace.", [Option("fight on", stays), sues])


class AtTheCongress(Moment):
    """A victor's action at the congress."""

    task = "at the congress"
    procedures = (congress.Rules.RULE,)

    def decision(self) -> Decision:
        game, options = self.game, []
        for action, places in congress.legal_actions(game, self.rules):
            given = order(congress.Rules.RULE, self.nation, action, *places)
            cost = points_text(congress.cost_of(game, self.rules, action, places))
            options.append(Option(f"{action} {' and '.join(places)}", given, cost, titled(action)))
        passes = order(congress.Rules.RULE, self.nation, "pass")
        options.append(Option("pass", passes, "A pass is final", "Finish"))
        points = points_text(nation_of(game, self.nation).political_points)
        return self.asking(f"{self.name} is at the congress, with {points}.", options)

    def preferences(self, decision: Decision) -> Iterable[OrderSteps]:
        """Doctrine annexes what it can, objectives first."""
        victory, actions = self.game.victory, congress.legal_actions(self.game, self.rules)
        places = [places[0] for action, places in actions if action == "annex"]
        places.sort(key=lambda place: not (victory and victory.counts(place)))
        return [*((f"annex {place}",) for place in places), ("pass",)]

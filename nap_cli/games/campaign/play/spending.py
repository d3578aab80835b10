"""A nation spends its points: in the production round, or as a player takes it over."""

from collections.abc import Iterable
from random import Random

from nap_cli.engine.decision import Decision, OrderSteps
from nap_cli.games.campaign.economy import legal_orders
from nap_cli.games.campaign.machine import purchases
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.play.planned import PlannedMoment
from nap_cli.games.campaign.play.turns import with_finished
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.common.map_play import MapPlay


class Spending(PlannedMoment):
    task = "spending its points"
    procedures = ("economy.buy", "economy.subsidy")

    def decision(self) -> Decision:
        return legal_orders.buying(self.game, self.rules, self.nation, self.side, self._finish)

    def _finish(self, game: Campaign) -> Campaign:
        if nation_of(game, self.nation).taken_over:
            return with_nation(game, self.nation, taken_over=False)
        return with_finished(game, self.nation)

    def planned(
        self, play: MapPlay[Campaign], decision: Decision, random: Random | None
    ) -> Iterable[OrderSteps]:
        return purchases.preferences(Survey(play, self.game, self.rules, self.nation))

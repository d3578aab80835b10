"""A moment at which doctrine decides by the side's plan."""

from abc import abstractmethod
from collections.abc import Iterable
from random import Random

from nap_cli.engine.decision import Decision, OrderSteps
from nap_cli.games.campaign.play.moment import Moment
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.map_play import MapPlay


class PlannedMoment(Moment):
    @abstractmethod
    def planned(
        self, play: MapPlay[Campaign], decision: Decision, random: Random | None
    ) -> Iterable[OrderSteps]:
        """Doctrine's orders, the best first. With `random`, near-equal plans vary."""

"""A nation moves its armies and fleets."""

from collections.abc import Iterable
from functools import cached_property

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.order import Order
from nap_cli.games.campaign.play.legal_marches import LegalMarches
from nap_cli.games.campaign.play.legal_voyages import LegalVoyages
from nap_cli.games.campaign.play.moment import Moment
from nap_cli.games.campaign.play.turns import after_moves
from nap_cli.games.campaign.state.diplomacy import is_seated_neutral, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.turn_order import moving_nations
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted

END = "end moves"


class Moves(Moment):
    task = "moving its armies and fleets"
    procedures = ("campaign.move", "naval.convoy", "naval.sail", "naval.battle")

    def __init__(
        self, play: MapPlay[Campaign], game: Campaign, rules: Rulebook, nation: str
    ) -> None:
        super().__init__(game, rules, nation)
        self.play, self.movers = play, moving_nations(game)
        self.left = nation_of(game, nation).activations or 0
        self.is_neutral = is_seated_neutral(game, nation)
        self.marches = LegalMarches(game, rules, self.movers if self.left else ())
        self.voyages = LegalVoyages(
            game, rules, () if self.is_neutral else self.movers, self.left > 0
        )

    @cached_property
    def options(self) -> list[Option]:
        """Every legal move, or the first step of some."""
        return [*self.marches.options(), *self.voyages.options()]

    def decision(self) -> Decision:
        end = Option(END, after_moves(self.game), "Battles follow the side's last move", "Finish")
        return self.asking(
            f"{self.name} has {counted(self.left, 'activation')} left.", [*self.options, end]
        )

    def why_not(self, given: Order) -> Iterable[str]:
        game, key = self.game, given.names[0]
        if self.is_neutral and given.procedure == "naval.sail":
            return [f"{self.name} is neutral, and its fleets stay where they are."]
        if given.procedure == "naval.battle":
            fleet = str(given.flags.get("attacker", ""))
            if self.voyages.can_attack(fleet) and given.flags.get("players") == "both":
                return []
            return ["A battle at sea is begun by a fleet that can still move: attack with FLEET."]
        pieces = game.fleets or {} if given.procedure == "naval.sail" else game.forces
        if pieces[key].nation not in self.movers:
            return [f"{name_in(pieces, key)} does not move in {self.name}'s turn."]
        if given.procedure == "campaign.move" and given.names[2:] == (pieces[key].at,):
            return ["A forced march does not go there and back."]
        return []

"""A land battle as a series of decisions: within a led campaign, or led alone by `PLAY`."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from attrs import evolve

from nap_cli.engine.decision import Decision, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.protocol import Applied, Standing
from nap_cli.errors import Refusal
from nap_cli.games.campaign.land.ai.estimate import attackers_chance
from nap_cli.games.campaign.land.battle.saved_state import taken_up, unchecked
from nap_cli.games.campaign.land.boards import board_for
from nap_cli.games.campaign.land.boards.limits import BattleRules
from nap_cli.games.campaign.land.decision import WaitingBattle
from nap_cli.games.campaign.land.procedures.battle import Outcome
from nap_cli.games.campaign.land.view import deployment_view as deployment_view
from nap_cli.games.campaign.land.view import hides_deployment as hides_deployment
from nap_cli.games.campaign.land.view import sample_deployment as sample_deployment
from nap_cli.games.campaign.rules.lone_battle import LoneBattle
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Players, Role
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.progress import CampaignProgress
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook

_ENDINGS = {
    "orderly": "The loser retreated in good order.",
    "rout": "The loser was routed.",
    "broken-lane": "The loser had no unit left in a lane.",
    "napoleon-fell": "Napoleon has fallen.",
    "small-action": "It was a small action.",
}


def open_battle(area: str, players: Players = "both") -> Order:
    """The order that rolls any preliminaries and plays up to the first decision of `players`."""
    return order(BattleRules.RULE, area, players=players)


def battle_under_way(game: Campaign) -> str | None:
    """The area of a land battle that has been opened and is not over."""
    return next((key for key, battle in game.battles.items() if battle.fight), None)


def deciding_role(game: Campaign, area: str) -> Role:
    """The side of the battle that it waits for."""
    return "defender" if (game.battles[area].fight or {}).get("turn") == "defender" else "attacker"


def battle_decision(game: Campaign, area: str, rules: Rulebook) -> Decision:
    """Every legal order of the side that the battle waits for, with doctrine's as the advice."""
    return WaitingBattle(game, area, rules).decision()


def battle_preferences(
    game: Campaign, area: str, rules: Rulebook, decision: Decision
) -> Iterator[OrderSteps]:
    """Doctrine's order, and then a few others that are worth trying."""
    assert decision.advice
    yield (decision.advice,)
    others = WaitingBattle(game, area, rules).preferences()
    yield from (path for path in others if " ".join(path) != decision.advice)


def battle_refusals(game: Campaign, rules: Rulebook, given: Order) -> Iterator[str]:
    """Why a side of a led game may not give this order while a battle is under way."""
    if (area := battle_under_way(game)) is None:
        return
    if given.procedure != BattleRules.RULE or given.names[0] not in (
        area,
        *game.battles[area].forces,
    ):
        yield f"The battle in {name_in(game.regions, area)} must be fought to its end first."
    elif players := given.flags.get("players"):
        enemy = OTHER[deciding_role(game, area)]
        was_played = (game.battles[area].fight or {}).get("players") in (None, "both", enemy)
        if was_played != (players in ("both", enemy)):
            yield f"Only the {enemy} can say who gives the {enemy}'s orders."


class LandBattlePlay(LoneBattle):
    """Leads one open battle to its end, in a game that is not led."""

    rule = "land.order-of-play"
    effort = 100
    hides_past = False

    def is_open(self, state: Campaign) -> bool:
        return battle_under_way(state) is not None

    def side_of(self, state: Campaign, order: Order, owner: str) -> str:
        """A choice may belong to a role, to a force, or to that force's nation or side."""
        if owner in ROLES:
            return owner
        for key in state.battles[_area(state)].forces_of("attacker"):
            nation = state.forces[key].nation
            if owner in (key, nation, nation_of(state, nation).side):
                return "attacker"
        return "defender"

    def begin(self, state: Campaign, rules: Rulebook) -> Campaign:
        taken_up(state, _area(state), rules)
        return evolve(state, play=CampaignProgress())

    def deciding_side(self, state: Campaign, rules: Rulebook) -> str:
        return deciding_role(state, _area(state))

    def decision(self, view: Campaign, rules: Rulebook) -> Decision:
        return battle_decision(view, _area(view), rules)

    def refusals(self, view: Campaign, rules: Rulebook, order: Order) -> Iterator[str]:
        return battle_refusals(view, rules, order)

    def after(self, state: Campaign, rules: Rulebook, applied: Applied) -> Campaign:
        outcome = applied.outcome
        if not isinstance(outcome, Outcome) or not outcome.finished:
            return state
        reason, losses = (
            _ENDINGS[outcome.ending or "orderly"],
            (outcome.attacker_losses, outcome.defender_losses),
        )
        return self.finished(state, reason, outcome.winner, *losses)

    def turn(self, state: Campaign) -> int:
        area = battle_under_way(state)
        return max(1, unchecked(state, area).round) if area else 1

    def losses(self, state: Campaign) -> Mapping[str, int]:
        if area := battle_under_way(state):
            return {army.role: army.units_lost for army in unchecked(state, area).armies}
        return super().losses(state)

    def standing(self, view: Campaign, rules: Rulebook) -> Sequence[Standing]:
        losses = self.losses(view)
        return [Standing(role, [(losses[OTHER[role]], "Enemy units destroyed")]) for role in ROLES]

    def hides(self, state: Campaign) -> bool:
        return hides_deployment(state)

    def view(self, state: Campaign, side: str) -> Campaign:
        view = deployment_view(state, _area(state), side)
        if view.play is None:
            return view
        deciding = side == deciding_role(state, _area(state))
        return evolve(view, play=view.play.seen_by(side, deciding=deciding))

    def sample_hidden(self, view: Campaign, rules: Rulebook, random: Random) -> Campaign:
        return sample_deployment(view, rules)

    def sighted(self, before: Campaign, after: Campaign) -> bool:
        return hides_deployment(before) and not hides_deployment(after)

    def preferences(
        self, view: Campaign, rules: Rulebook, decision: Decision
    ) -> Iterator[OrderSteps]:
        if view.play and view.play.pending:
            return iter([(option.text,) for option in decision.options])
        return battle_preferences(view, _area(view), rules, decision)

    def estimate(self, state: Campaign, rules: Rulebook) -> Mapping[str, float]:
        chance = attackers_chance(board_for(unchecked(state, _area(state)), rules).fight)
        return {"attacker": chance, "defender": 1 - chance}


def _area(game: Campaign) -> str:
    if (area := battle_under_way(game)) is None:
        raise Refusal("No land battle is under way. nap land battle opens one.")
    return area


PLAY = LandBattlePlay()

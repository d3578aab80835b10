"""A sea battle as a series of decisions: within a led campaign, or led alone by `PLAY`."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from nap_cli.engine.choices import LedOrder, PlayerInputs
from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.facts import facts_of
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.protocol import Applied
from nap_cli.engine.procedure import Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.naval.battle_phases import Rules
from nap_cli.games.campaign.naval.procedures import battle
from nap_cli.games.campaign.rules.lone_battle import HAND_OVER, LoneBattle, still_played
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.battles import Players
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.progress import CampaignProgress
from nap_cli.rulebook.rulebook import Rulebook


def open_battle(sea: str) -> Order:
    """The order that fights a battle as far as the first decision of either side."""
    return order(Rules.RULE, sea, players="both")


def next_choice(game: Campaign, sea: str, rules: Rulebook) -> Decision | None:
    """The choice that a battle waits for, by role. None if dice come first, or nobody is asked."""
    if game.sea_battles[sea].fight is None:
        return None
    scene = Scene(game, battle.Names(sea), rules, {}, {})
    inputs = PlayerInputs(resumable=True, led=LedOrder("", (), str, lambda side: False))
    referee = Referee(rules, DiceSource(no_randomness), inputs)
    with suppress(NothingRolled):
        referee.resolve(battle.PROCEDURE, facts_of(battle.PROCEDURE, scene))
    return referee.paused


def battle_decision(game: Campaign, sea: str, choice: Decision) -> Decision:
    """The choice with each answer as an order, and the order that hands the battle to doctrine."""
    options = [
        Option(one.text, order(Rules.RULE, sea, choose=one.answer), one.label, "Sea battle")
        for one in choice.options
    ]
    hand_over = order(Rules.RULE, sea, players=_without(game, sea, choice.side))
    options.append(Option(HAND_OVER, hand_over, "For the rest of this battle", "Doctrine"))
    return choice._replace(options=options, choice="")


def _without(game: Campaign, sea: str, role: str) -> Players:
    return still_played((game.sea_battles[sea].fight or {}).get("players"), role)


def battle_refusals(game: Campaign, sea: str, role: str, given: Order) -> Iterator[str]:
    """Why the side that a battle waits for may not give this order."""
    if given.procedure != Rules.RULE or given.names[:1] != (sea,):
        yield f"The battle in {sea_map.name_of(game, sea)} must be fought to its end first."
    elif given.flags.get("players") not in (None, _without(game, sea, role)):
        yield "A side can leave only its own orders to doctrine."


class SeaBattlePlay(LoneBattle):
    """Leads one open battle to its end, in a game that is not led."""

    rule = "naval.order-of-play"

    def is_open(self, state: Campaign) -> bool:
        return any(one.fight for one in state.sea_battles.values())

    def begin(self, state: Campaign, rules: Rulebook) -> Campaign:
        if not self.is_open(state):
            raise Refusal("No sea battle is under way. nap naval battle opens one.")
        sea = next(key for key, one in state.sea_battles.items() if one.fight)
        return evolve(state, play=CampaignProgress(battle=sea))

    def automatic(self, state: Campaign, rules: Rulebook) -> Order | None:
        sea = _sea(state)
        return None if next_choice(state, sea, rules) else order(Rules.RULE, sea)

    def decision(self, view: Campaign, rules: Rulebook) -> Decision:
        choice = next_choice(view, _sea(view), rules)
        assert choice
        return battle_decision(view, _sea(view), choice)

    def refusals(self, view: Campaign, rules: Rulebook, order: Order) -> Iterator[str]:
        return battle_refusals(view, _sea(view), self.decision(view, rules).side, order)

    def after(self, state: Campaign, rules: Rulebook, applied: Applied) -> Campaign:
        outcome = applied.outcome
        if not isinstance(outcome, battle.Outcome) or not outcome.finished:
            return state
        reason = "The loser withdrew." if outcome.withdrew else "The loser has no squadron left."
        losses = outcome.attacker_losses, outcome.defender_losses
        return self.finished(state, reason, outcome.winner, *losses)

    def preferences(
        self, view: Campaign, rules: Rulebook, decision: Decision
    ) -> Iterator[OrderSteps]:
        texts = [decision.advice, *(option.text for option in decision.options)]
        return ((text,) for text in texts if text and text != HAND_OVER)


def _sea(game: Campaign) -> str:
    assert game.play and game.play.battle
    return game.play.battle


PLAY = SeaBattlePlay()

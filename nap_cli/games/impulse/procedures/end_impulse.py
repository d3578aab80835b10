"""A nation passes or finishes its impulse, and the marker moves on."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.impulse.procedures.preempt import who_may_preempt
from nap_cli.games.impulse.state import ImpulseGame, Nation, PowerId
from nap_cli.games.impulse.turn_order import (
    active,
    advance_marker,
    begin_impulse,
    name,
    out_of_turn,
    scheduled,
)
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


@frozen
class TrackStatus:
    """Where the track stands after a command."""

    active: Nation | None
    cp: int
    round: int
    may_preempt: Nation | None
    turn_over: bool

    @classmethod
    def of(cls, game: ImpulseGame, rules: Rulebook) -> "TrackStatus":
        over = game.phase != "impulses"
        nation, cp = None if over else active(game, rules), game.impulse.cp if game.impulse else 0
        return cls(nation, cp, game.round, who_may_preempt(game, rules), over)


def end_impulse(game: ImpulseGame, nation: Nation, referee: Referee) -> ImpulseGame:
    """End the nation's impulse, or pass, and move the marker on or end the turn."""
    rules, who = referee.rules, name(game, nation)
    faults = out_of_turn(game, nation, rules)
    game, impulse = begin_impulse(game, nation, rules)
    played = bool(impulse.card or impulse.plus)
    if not played and game.powers[nation].cards:
        faults.append(f"{who} has a card, so must play one or spend a resource or its reserve.")
    referee.refuse(*faults)

    game = evolve(game, impulse=None)
    if played:
        if impulse.cp:
            referee.say("{} ends its impulse, losing {} CP.", who, impulse.cp)
        else:
            referee.say("{} ends its impulse.", who)
        game = evolve(game, last_impulse=nation, loses_impulse=None)
    else:
        referee.say("{} passes. It may still resolve a siege.", who)
        if game.preempted_by not in (None, nation):
            game = evolve(game, loses_impulse=game.preempted_by)

    if not game.holding_cards or (impulse.final and game.holding_cards == [nation]):
        return _end_turn(game)
    if impulse.final:
        referee.say("Another nation has gained a card, so the turn goes on.")
    if nation != scheduled(game, rules):
        return game
    game = advance_marker(game, rules)
    if (loser := game.loses_impulse) and loser == game.scheduled:
        referee.say("{} would play twice in a row, and loses its impulse.", name(game, loser))
        if game.holding_cards == [loser]:
            return _end_turn(game)
        return advance_marker(evolve(game, loses_impulse=None), rules)
    return game


def _end_turn(game: ImpulseGame) -> ImpulseGame:
    return evolve(game, phase="attrition", preempted_by=None, loses_impulse=None)


def announce_next(game: ImpulseGame, referee: Referee) -> TrackStatus:
    """Report who plays next, and any chance to preempt."""
    now = TrackStatus.of(game, referee.rules)
    if now.active is None:
        referee.say("The turn ends. Cards left over are kept, and attrition follows.")
        return now
    who, cards = name(game, now.active), counted(game.powers[now.active].cards, "card")
    if game.impulse:
        referee.say("{} has {} CP and {}; its impulse goes on.", who, now.cp, cards)
    elif now.may_preempt:
        sentences = "Round {}: {} is next, with {}. {} may preempt."
        referee.say(sentences, game.round, who, cards, name(game, now.may_preempt))
    else:
        referee.say("Round {}: {} is next, with {}.", game.round, who, cards)
    return now


@frozen
class Names:
    nations: Annotated[tuple[PowerId, ...], "each nation that passes or is done, in order"]


def pass_nations(
    scene: Scene[ImpulseGame, Names], facts: NoFacts, referee: Referee
) -> tuple[TrackStatus, ImpulseGame]:
    """End the impulse of each nation named, in order."""
    game = scene.game
    referee.title("Turn {}, round {}: the marker moves on", game.turn, game.round)
    for nation in scene.names.nations:
        game = end_impulse(game, nation, referee)
    return announce_next(game, referee), game


PROCEDURE = GameProcedure("impulse.pass", change=pass_nations, headline="active")

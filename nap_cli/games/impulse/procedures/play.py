"""A nation plays a card, a resource or its reserve."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.impulse.hands import change_hands, discard, with_power
from nap_cli.games.impulse.procedures.end_impulse import (
    TrackStatus,
    announce_next,
    end_impulse,
)
from nap_cli.games.impulse.state import Impulse, ImpulseGame, Nation, PowerId
from nap_cli.games.impulse.turn_order import begin_impulse, name, out_of_turn
from nap_cli.records.annotations import EMPTY, Between, Count

Play = Literal["card", "event", "drawn", "resource", "reserve"]
Points = Annotated[int, Between(0, 99)]

_DESCRIPTIONS: dict[Play, str] = {
    "card": "a card for its CP",
    "event": "a card as an event",
    "drawn": "the card that its event drew",
    "resource": "a resource",
    "reserve": "its reserve",
}


@frozen
class Names:
    nation: Annotated[PowerId, "the nation that plays"]
    play: Annotated[Play, "card (for CP), event, drawn (by an event), resource or reserve"] = "card"


@frozen
class Facts:
    cp: Annotated[Points, "The command points that the play gives"] = 0
    card: Annotated[str | None, "The card's name, to show as the top discard"] = None
    response: Annotated[bool, "It is a response event, which any nation may play"] = False
    gains: Annotated[Mapping[Nation, Count], "Cards that the play gives to nations"] = EMPTY
    loses: Annotated[Mapping[Nation, Count], "Cards that the play takes from nations"] = EMPTY
    done: Annotated[bool, "End the impulse after this play"] = False


def make_play(
    scene: Scene[ImpulseGame, Names], facts: Facts, referee: Referee
) -> tuple[TrackStatus, ImpulseGame]:
    """Play a card, a resource or the reserve, in the nation's impulse or as a response."""
    game, nation, play = scene.game, scene.names.nation, scene.names.play
    if facts.response and (facts.cp or facts.done or play == "drawn"):
        raise FactError("A response is an event, resource or reserve, without --cp or --done.")
    play = "event" if facts.response and play == "card" else play
    if play == "card" and not facts.cp:
        raise FactError("Give the card's command points with --cp, or play it as an event.")
    title = "{} plays {} in response" if facts.response else "{} plays {}"
    referee.title(title, name(game, nation), _DESCRIPTIONS[play])

    faults = _cannot_pay(game, nation, play)
    if facts.response:
        if game.phase != "impulses":
            faults += out_of_turn(game, nation, referee.rules)
        referee.refuse(*faults)
    else:
        faults += out_of_turn(game, nation, referee.rules)
        game, impulse = begin_impulse(game, nation, referee.rules)
        referee.refuse(*faults, *_objections_to_another_play(game, impulse, play))
        game = evolve(game, impulse=_with_play(impulse, play, facts.cp))
    game = _pay_for(game, nation, play, facts.card)
    game = change_hands(game, referee, facts.gains, facts.loses)
    if facts.done:
        game = end_impulse(game, nation, referee)
    return announce_next(game, referee), game


def _cannot_pay(game: ImpulseGame, nation: Nation, play: Play) -> list[str]:
    power, who, from_hand = game.powers[nation], name(game, nation), play in ("card", "event")
    faults = {
        f"{who} has no cards.": from_hand and not power.cards,
        f"{who} is a neutral proxy: its card is played by nap impulse proxy.": from_hand
        and power.is_neutral_proxy,
        f"{who} has no resources.": play == "resource" and power.resources == 0,
        f"{who} has used its reserve this turn.": play == "reserve" and power.reserve_used,
        f"{who} is a proxy without a pact, so may not use its reserve.": play == "reserve"
        and power.is_neutral_proxy,
    }
    return [fault for fault, holds in faults.items() if holds]


def _objections_to_another_play(game: ImpulseGame, impulse: Impulse, play: Play) -> list[str]:
    who = name(game, impulse.nation)
    if play in ("card", "event") and impulse.card:
        return [f"{who} has played its one card of this impulse."]
    if play in ("resource", "reserve") and impulse.plus:
        return [f"{who} has played a {impulse.plus}; an impulse allows one resource or reserve."]
    if play == "drawn" and impulse.card != "event":
        return [f"{who} has played no event that could draw a card."]
    return []


def _with_play(impulse: Impulse, play: Play, cp: int) -> Impulse:
    impulse = evolve(impulse, cp=impulse.cp + cp)
    if play == "resource" or play == "reserve":
        return evolve(impulse, plus=play)
    return evolve(impulse, card="cp" if play != "event" and cp else "event")


def _pay_for(game: ImpulseGame, nation: Nation, play: Play, card: str | None) -> ImpulseGame:
    if play == "resource":
        held = game.powers[nation].resources
        return with_power(game, nation, resources=held and held - 1)
    if play == "reserve":
        return with_power(game, nation, reserve_used=True)
    return evolve(game, top_discard=card) if play == "drawn" else discard(game, nation, card)


PROCEDURE = GameProcedure("impulse.play", change=make_play, headline="active")

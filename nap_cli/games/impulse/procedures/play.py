"""A nation plays a card, a resource or its reserve."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.impulse.hands import dealt, discarded, with_power
from nap_cli.games.impulse.order import begun, name, out_of_turn
from nap_cli.games.impulse.procedures.ending import Standing, announced, ended, the_game_after
from nap_cli.games.impulse.state import Impulse, Nation, PowerId, Track
from nap_cli.records.annotations import CONTEXT, EMPTY, Between, Count

Play = Literal["card", "event", "drawn", "resource", "reserve"]
Points = Annotated[int, Between(0, 99)]

_SAID: dict[Play, str] = {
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
    game: Annotated[Track, CONTEXT]
    names: Annotated[Names, CONTEXT]
    cp: Annotated[Points, "The command points that the play gives"] = 0
    card: Annotated[str | None, "The card's name, to show as the top discard"] = None
    response: Annotated[bool, "It is a response event, which any nation may play"] = False
    gains: Annotated[Mapping[Nation, Count], "Cards that the play gives to nations"] = EMPTY
    loses: Annotated[Mapping[Nation, Count], "Cards that the play takes from nations"] = EMPTY
    done: Annotated[bool, "End the impulse after this play"] = False


def resolve(facts: Facts, _: None, referee: Referee) -> Standing:
    game, nation, play = facts.game, facts.names.nation, facts.names.play
    if facts.response and (facts.cp or facts.done or play == "drawn"):
        raise FactError("A response is an event, resource or reserve, without --cp or --done.")
    play = "event" if facts.response and play == "card" else play
    if play == "card" and not facts.cp:
        raise FactError("Give the card's command points with --cp, or play it as an event.")
    referee.title("{} plays {}{}", name(game, nation), _SAID[play], " in response" * facts.response)

    faults = _lacking(game, nation, play)
    if facts.response:
        over = game.phase != "impulses"
        referee.refuse(*faults, *out_of_turn(game, nation, referee.rules) * over)
    else:
        faults += out_of_turn(game, nation, referee.rules)
        game, impulse = begun(game, nation, referee.rules)
        referee.refuse(*faults, *_one_too_many(game, impulse, play))
        game = evolve(game, impulse=_after(impulse, play, facts.cp))
    game = _paid_for(game, nation, play, facts.card)
    game = dealt(dealt(game, facts.gains, referee), facts.loses, referee, lost=True)
    return announced(ended(game, nation, referee) if facts.done else game, referee)


def _lacking(game: Track, nation: Nation, play: Play) -> list[str]:
    power, own, from_hand = game.powers[nation], name(game, nation), play in ("card", "event")
    faults = {
        f"{own} has no cards.": from_hand and not power.cards,
        f"{own} is a neutral proxy: its card is played by nap impulse proxy.": from_hand
        and power.is_neutral_proxy,
        f"{own} has no resources.": play == "resource" and power.resources == 0,
        f"{own} has used its reserve this turn.": play == "reserve" and power.reserve_used,
        f"{own} is a proxy without a pact, so may not use its reserve.": play == "reserve"
        and power.is_neutral_proxy,
    }
    return [fault for fault, holds in faults.items() if holds]


def _one_too_many(game: Track, impulse: Impulse, play: Play) -> list[str]:
    own = name(game, impulse.nation)
    if play in ("card", "event") and impulse.card:
        return [f"{own} has played its one card of this impulse."]
    if play in ("resource", "reserve") and impulse.plus:
        return [f"{own} has played a {impulse.plus}; an impulse allows one resource or reserve."]
    if play == "drawn" and impulse.card != "event":
        return [f"{own} has played no event that could draw a card."]
    return []


def _after(impulse: Impulse, play: Play, cp: int) -> Impulse:
    impulse = evolve(impulse, cp=impulse.cp + cp)
    if play == "resource" or play == "reserve":
        return evolve(impulse, plus=play)
    return evolve(impulse, card="cp" if play != "event" and cp else "event")


def _paid_for(game: Track, nation: Nation, play: Play, card: str | None) -> Track:
    if play == "resource":
        held = game.powers[nation].resources
        return with_power(game, nation, resources=held and held - 1)
    if play == "reserve":
        return with_power(game, nation, reserve_used=True)
    return evolve(game, top_discard=card) if play == "drawn" else discarded(game, nation, card)


def gather(scene: Scene[Track, Names]) -> Known:
    return {"game": scene.game, "names": scene.names}


PROCEDURE = Procedure(
    "impulse.play",
    facts=Facts,
    outcome=Standing,
    resolve=resolve,
    headline="active",
    names=Names,
    gather=gather,
    apply=the_game_after,
    needs_game=True,
)

"""Who plays a proxy nation's card, and how a neutral one must play it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.order import order
from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.impulse.hands import change_hands, discard
from nap_cli.games.impulse.procedures.end_impulse import announce_next, end_impulse
from nap_cli.games.impulse.procedures.play import Points
from nap_cli.games.impulse.state import ImpulseGame, Nation, Ordinal, PowerId
from nap_cli.games.impulse.turn_order import begin_impulse, name, out_of_turn
from nap_cli.records.annotations import EMPTY, Count
from nap_cli.text.english import titled


@frozen
class Facts:
    pact: Annotated[Nation | None, "The nation that it has a pact with"] = None
    hand: Annotated[Count, "Its number of cards"] = 1
    colour: Annotated[
        Literal["plain", "red", "green"] | None, "The card turned up; leave out to pick one"
    ] = None
    printed_turn: Annotated[Ordinal | None, "The turn printed on a green card"] = None
    turn: Annotated[Ordinal, "The current turn"] = 1
    void: Annotated[bool, "The card's event is void"] = False
    cp: Annotated[Points | None, "The card's command points"] = None
    card: Annotated[str | None, "The card's name, to show as the top discard"] = None
    gains: Annotated[Mapping[Nation, Count], "Cards that its event gives to nations"] = EMPTY
    loses: Annotated[Mapping[Nation, Count], "Cards that its event takes from nations"] = EMPTY
    done: Annotated[bool, "End the impulse once the card is played"] = False

    def __attrs_post_init__(self) -> None:
        if self.colour == "green" and self.printed_turn is None:
            raise ValueError("A green card needs the turn printed on it (--printed-turn).")


@frozen
class Outcome:
    result: Literal["ally-plays", "pass", "turn-up", "event", "build"]
    may_use_reserve: bool = False
    position: int | None = None  # of the card to turn up, counting from 1


@frozen
class Names:
    nation: Annotated[PowerId, "the proxy nation"]


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    """Rule on a proxy's card from flags alone."""
    return _take_impulse("The proxy", facts, referee)


def play_proxy(
    scene: Scene[ImpulseGame, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, ImpulseGame]:
    """Rule on a proxy's card, and play it if it has been turned up."""
    game, nation = scene.game, scene.names.nation
    outcome = _take_impulse(name(game, nation), facts, referee)
    if outcome.result in ("event", "build"):
        game = _play_card(facts, game, nation, outcome.result == "event", referee)
    else:
        steps = {
            "turn-up": f"{order('impulse.proxy', nation)} --colour COLOUR --cp N",
            "pass": str(order("impulse.pass", nation)),
            "ally-plays": f"{order('impulse.play', nation)} --cp N",
        }
        referee.warn(f"Next: {steps[outcome.result]}")
    return outcome, game


def _take_impulse(who: str, facts: Facts, referee: Referee) -> Outcome:
    referee.title("{} takes its impulse", who)
    outcome = _rule_on_card(facts, referee)
    if outcome.result != "event" and (facts.gains or facts.loses):
        raise FactError("--gains and --loses need a card that is played as an event.")
    return outcome


def _rule_on_card(facts: Facts, referee: Referee) -> Outcome:
    if facts.pact:
        referee.say("The player of {} picks its plays, reserve included.", titled(facts.pact))
        return Outcome("ally-plays", may_use_reserve=True)
    if not facts.hand:
        referee.say("It has no cards and, being neutral, no use of its reserve. It must pass.")
        return Outcome("pass")
    if facts.colour is None:
        cards = dict.fromkeys(range(1, facts.hand + 1), 1)
        position = referee.pick(cards, "One of its {} cards", facts.hand) if facts.hand > 1 else 1
        referee.say("Turn up card {}, and give its --colour and --cp.", position)
        return Outcome("turn-up", position=position)

    in_force = facts.colour == "green" and facts.turn >= (facts.printed_turn or 1)
    if facts.colour == "green":
        referee.say(
            "The card is green from turn {}; this is turn {}.", facts.printed_turn, facts.turn
        )
    if facts.colour == "red" or in_force:
        if not facts.void:
            referee.say("It must play this {} card as an event.", facts.colour)
            return Outcome("event")
        referee.say("The event is void.")
    referee.say("The card's CP go on building forces, and nothing else.")
    return Outcome("build")


def _play_card(
    facts: Facts, game: ImpulseGame, nation: Nation, as_event: bool, referee: Referee
) -> ImpulseGame:
    game, impulse = begin_impulse(game, nation, referee.rules)
    if as_event:
        impulse = evolve(impulse, card="event")
    elif facts.cp is None:
        raise FactError("This card builds forces: give its command points with --cp.")
    else:
        impulse = evolve(impulse, card="cp", cp=impulse.cp + facts.cp)
    game = evolve(discard(game, nation, facts.card), impulse=impulse)
    game = change_hands(game, referee, facts.gains, facts.loses)
    if facts.done:
        game = end_impulse(game, nation, referee)
    announce_next(game, referee)
    return game


def gather(scene: Scene[ImpulseGame, Names]) -> Known:
    game, nation = scene.game, scene.names.nation
    power, who = game.powers[nation], name(game, nation)
    if not power.proxy:
        scene.refuse(f"{who} is not a proxy.")
    for fault in out_of_turn(game, nation, scene.rules):
        scene.refuse(fault)
    if game.impulse and game.impulse.nation == nation and game.impulse.card:
        scene.refuse(f"{who} has played its one card of this impulse.")
    return {"pact": power.pact, "hand": power.cards, "turn": game.turn}


PROCEDURE = GameProcedure(
    "impulse.proxy", resolve=resolve, change=play_proxy, headline="result", gather=gather
)

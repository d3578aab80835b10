"""A nation passes or finishes its impulse, and the marker moves on."""

from typing import Annotated

from attrs import evolve, field, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.impulse.order import active, advanced, begun, name, out_of_turn, scheduled
from nap_cli.games.impulse.procedures.preempt import who_may_preempt
from nap_cli.games.impulse.state import Nation, PowerId, Track
from nap_cli.records.annotations import CONTEXT
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


@frozen
class Standing:
    """Where the track stands after a command."""

    active: Nation | None
    cp: int
    round: int
    may_preempt: Nation | None
    turn_over: bool
    game: Annotated[Track, CONTEXT] = field(eq=False)

    @classmethod
    def of(cls, game: Track, rules: Rulebook) -> "Standing":
        over = game.phase != "impulses"
        nation, cp = None if over else active(game, rules), game.impulse.cp if game.impulse else 0
        return cls(nation, cp, game.round, who_may_preempt(game, rules), over, game)


def the_game_after(scene: object, facts: object, outcome: Standing) -> Track:
    return outcome.game


def ended(game: Track, nation: Nation, referee: Referee) -> Track:
    rules, own = referee.rules, name(game, nation)
    faults = out_of_turn(game, nation, rules)
    game, impulse = begun(game, nation, rules)
    played = bool(impulse.card or impulse.plus)
    if not played and game.powers[nation].cards:
        faults.append(f"{own} has a card, so must play one or spend a resource or its reserve.")
    referee.refuse(*faults)

    game = evolve(game, impulse=None)
    if played:
        lost = f", losing {impulse.cp} CP" * bool(impulse.cp)
        referee.say("{} ends its impulse{}.", own, lost)
        game = evolve(game, last_impulse=nation, loses_impulse=None)
    else:
        referee.say("{} passes. It may still resolve a siege.", own)
        if game.preempted_by not in (None, nation):
            game = evolve(game, loses_impulse=game.preempted_by)

    if not game.holding_cards or (impulse.final and game.holding_cards == [nation]):
        return _turn_ended(game)
    if impulse.final:
        referee.say("Another nation has gained a card, so the turn goes on.")
    if nation != scheduled(game, rules):
        return game
    game = advanced(game, rules)
    if (loser := game.loses_impulse) and loser == game.scheduled:
        referee.say("{} would play twice in a row, and loses its impulse.", name(game, loser))
        if game.holding_cards == [loser]:
            return _turn_ended(game)
        return advanced(evolve(game, loses_impulse=None), rules)
    return game


def _turn_ended(game: Track) -> Track:
    return evolve(game, phase="attrition", preempted_by=None, loses_impulse=None)


def announced(game: Track, referee: Referee) -> Standing:
    """Says what comes next, and above all any chance to preempt."""
    now = Standing.of(game, referee.rules)
    if now.active is None:
        referee.say("The turn ends. Cards left over are kept, and attrition follows.")
        return now
    own, cards = name(game, now.active), counted(game.powers[now.active].cards, "card")
    if game.impulse:
        referee.say("{} has {} CP and {}; its impulse goes on.", own, now.cp, cards)
    else:
        chance = f" {name(game, now.may_preempt)} may preempt." if now.may_preempt else ""
        referee.say("Round {}: {} is next, with {}.{}", game.round, own, cards, chance)
    return now


@frozen
class Names:
    nations: Annotated[tuple[PowerId, ...], "each nation that passes or is done, in order"]


@frozen
class Facts:
    game: Annotated[Track, CONTEXT]
    nations: Annotated[tuple[Nation, ...], CONTEXT]


def resolve(facts: Facts, _: None, referee: Referee) -> Standing:
    game = facts.game
    referee.title("Turn {}, round {}: the marker moves on", game.turn, game.round)
    for nation in facts.nations:
        game = ended(game, nation, referee)
    return announced(game, referee)


def gather(scene: Scene[Track, Names]) -> Known:
    return {"game": scene.game, "nations": scene.names.nations}


PROCEDURE = Procedure(
    "impulse.pass",
    facts=Facts,
    outcome=Standing,
    resolve=resolve,
    headline="active",
    names=Names,
    gather=gather,
    apply=the_game_after,
    needs_game=True,
)

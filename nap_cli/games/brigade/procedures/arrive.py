"""A battalion on the move reaches its brigade."""

from shlex import quote

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.procedures import deploy
from nap_cli.games.brigade.state import BrigadeGame, OneUnit


@frozen
class Outcome:
    formation: deploy.LineOrColumn | None  # None if it may stay as it is


def resolve(facts: deploy.Facts, _: None, referee: Referee) -> Outcome:
    referee.title("{}: a battalion arrives", facts.name)
    if reason := deploy.reason_to_mix(facts, referee.rules[deploy.Rules]):
        referee.say("It may keep its formation: {}.", reason)
        return Outcome(None)
    if len(set(facts.formations)) != 1:
        referee.say("The brigade has no one formation for it to take.")
        return Outcome(None)
    referee.say("It takes the brigade's formation: {}.", facts.formations[0])
    return Outcome(facts.formations[0])


def gather(scene: Scene[BrigadeGame, OneUnit]) -> Known:
    member = scene.game[scene.names.unit]
    if not member.unit.on_the_move:
        scene.refuse(f"{member.name} is already with its brigade (brigade.arrive).")
    return deploy.deployment_facts(scene.game, member.brigade)


def apply(scene: Scene[BrigadeGame, OneUnit], _: deploy.Facts, outcome: Outcome) -> BrigadeGame:
    key, unit = scene.names.unit, scene.game[scene.names.unit].unit
    game = scene.game.with_unit(key, on_the_move=False)
    if outcome.formation in (None, unit.formation) or unit.troops != "infantry":
        return game
    if unit.recruits and outcome.formation == "line":
        scene.warn(f"Recruits must roll to form line: nap brigade recruits {quote(key)}")
        return game
    return game.with_unit(key, formation=outcome.formation)


PROCEDURE = Procedure(
    "brigade.arrive", resolve=resolve, headline="formation", gather=gather, apply=apply
)

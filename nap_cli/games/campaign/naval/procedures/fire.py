"""One squadron fires on another."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from shlex import quote
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.modifiers import Modifier
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.naval.ratings import Rating, Ratings
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import are_enemies
from nap_cli.games.campaign.state.fleets import FleetId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Aliases, Between
from nap_cli.rulebook.rulebook import Rulebook

Damage = Annotated[Literal["intact", "heavy", "disabled"], Aliases({"heavily-damaged": "heavy"})]
State = Literal["intact", "heavy", "disabled", "sunk", "captured"]
Row = Literal["blown-up", "sunk", "step", "no-effect"]

IN_WORDS: Mapping[State, str] = {
    "intact": "intact",
    "heavy": "heavily damaged",
    "disabled": "disabled",
    "sunk": "sunk",
    "captured": "captured",
}


class Cast(NamedTuple):
    firer: str = "A squadron"
    target: str = "an enemy squadron"


@frozen
class Facts:
    rating: Annotated[Rating, "The firer's rating"] = 3
    damage: Annotated[Damage, "The firer's damage"] = "intact"
    target_rating: Annotated[Rating, "The target's rating"] = 3
    target_damage: Annotated[Damage, "The target's damage"] = "intact"
    cast: Annotated[Cast, CONTEXT] = Cast()


@frozen
class Outcome:
    hit: bool
    target: State


@frozen
class Rules:
    RULE: ClassVar[str] = "naval.fire"
    hits_on: int
    # The limits on these two leave every shot a chance to sink, so that every battle ends.
    always_hits: Annotated[int, Between(1, 6)]
    always_sinks: Annotated[int, Between(1, 12)]
    heavy: int
    disabled: int
    sunk_up_to: int
    step_up_to: int
    captured_on: int


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} fires on {}", *facts.cast)
    aim = referee.tally()
    aim.add(facts.rating, "Rating")
    aim.add(rules.heavy, "Heavily damaged", when=facts.damage == "heavy")
    aim.add(rules.disabled, "Disabled", when=facts.damage == "disabled")
    aim.add_umpires()
    if not referee.at_least(d(6), rules.hits_on, "hits", plus=aim, natural=rules.always_hits):
        referee.say("It misses.")
        return Outcome(False, facts.target_damage)
    referee.say("It hits.")
    return Outcome(True, struck(facts, rules, referee))


def struck(facts: Facts, rules: Rules, referee: Referee) -> State:
    rating = facts.target_rating

    def row_of(die: int) -> Row:
        if die <= rules.always_sinks:
            return "blown-up"
        if die + rating <= rules.sunk_up_to:
            return "sunk"
        return "step" if die + rating <= rules.step_up_to else "no-effect"

    label = "Damage, + {} for the target's rating: {} or less sinks, {} or more has no effect"
    row = referee.read(d(12), 1, row_of, label, rating, rules.sunk_up_to, rules.step_up_to + 1)
    state: State
    if row == "no-effect":
        referee.say("No effect: the target is still {}.", IN_WORDS[facts.target_damage])
        return facts.target_damage
    if row == "blown-up":
        referee.say("The target is sunk outright, on the natural roll.")
        return "sunk"
    if facts.target_damage == "disabled":
        taken = referee.at_least(d(6), rules.captured_on, "captures the disabled target")
        state = "captured" if taken else "sunk"
    elif row == "sunk":
        state = "sunk"
    else:
        state = "heavy" if facts.target_damage == "intact" else "disabled"
    referee.say("The target is {}.", IN_WORDS[state])
    return state


@frozen
class Names:
    firer: Annotated[FleetId, "the fleet of the squadron that fires"]
    target: Annotated[FleetId, "the fleet of its target"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    """The game gives the ratings. Damage stays on the table, with the players who fight there."""
    game, keys = scene.game, (scene.names.firer, scene.names.target)
    firer, target = (sea_map.fleet_of(game, key) for key in keys)
    own, enemy = (name_in(game.fleets, key) for key in keys)
    if not are_enemies(game, firer.nation, target.nation):
        scene.refuse(f"{own} and {enemy} are not enemies.")
    if firer.at and target.at and firer.at != target.at:
        scene.refuse(f"{own} and {enemy} are not in the same sea.")
    for name, fleet in {own: firer, enemy: target}.items():
        if fleet.squadrons == 0:
            scene.refuse(f"{name} has no squadrons.")
        if fleet.at and sea_map.is_port(game, fleet.at):
            scene.refuse(f"{name} is in port, where there is no fighting.")
    ratings = scene.rules[Ratings]
    return {
        "rating": ratings.of(firer.nation),
        "target_rating": ratings.of(target.nation),
        "cast": Cast(f"A squadron of {own}", f"one of {enemy}"),
    }


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    """A prize may yet be retaken, so one shot settles no fleet's strength."""
    if outcome.target in ("sunk", "captured"):
        path = quote(f"fleets.{scene.names.target}.squadrons")
        scene.warn(f"After the battle, record its strength: nap set {path} N")
    return scene.game


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="target", gather=gather, apply=apply)


@lru_cache(maxsize=4096)
def odds_of(
    rules: Rulebook, facts: Facts, modifiers: tuple[Modifier, ...] = ()
) -> Mapping[Outcome, Fraction]:
    from nap_cli.engine.referee.exact_odds import OddsReferee

    referee = OddsReferee(rules, PlayerInputs(modifiers=modifiers))
    return referee.odds(lambda: referee.resolve(PROCEDURE, facts))

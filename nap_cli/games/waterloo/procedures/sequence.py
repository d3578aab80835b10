"""The first side hands over to the second, and the turn ends with a look at Ghent."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.hidden import withhold
from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.arrivals import with_arrivals
from nap_cli.games.common.given_by_flag import all_in_game, numbered
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.waterloo import cohesion, queries
from nap_cli.games.waterloo.cohesion import Tracked
from nap_cli.games.waterloo.state import (
    PARTS,
    Army,
    Points,
    Side,
    WaterlooGame,
    side_name,
)
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.records.evolve import evolve
from nap_cli.text.english import capitalised, titled
from nap_cli.text.matching import slug


@frozen
class Passed:
    active: Side


def _subject(side: Side) -> str:
    return capitalised(side_name(side))


def _check_combats(scene: Scene[WaterlooGame, None]) -> None:
    game = scene.game
    for place in queries.combats_due(game) if game.active else ():
        scene.refuse(f"The combat at {name_in(game.locations, place)} is still to be fought.")


def gather_pass(scene: Scene[WaterlooGame, None]) -> Known:
    game, (first, second) = scene.game, scene.game.sides
    if game.active == second:
        scene.refuse(f"{_subject(second)} moves last, and finishes with nap waterloo end-turn.")
    elif game.view_of not in (None, first):
        scene.refuse(f"It is for {side_name(first)} to pass.")
    _check_combats(scene)
    return {}


def _handed_to(game: WaterlooGame, side: Side, **also: int) -> WaterlooGame:
    game = with_pieces(game, game.commanders, from_=None, **also)
    game = with_pieces(game, game.corps, from_=None, tried_reinforcing=False, **also)
    return evolve(game, fought=(), active=side if game.active else None)


def hand_over(
    scene: Scene[WaterlooGame, None], facts: NoFacts, referee: Referee
) -> tuple[Passed, WaterlooGame]:
    """End the first side's part of the turn."""
    first, second = scene.game.sides
    referee.title("{} has finished moving and fighting", _subject(first))
    referee.say("{} moves next.", _subject(second))
    return Passed(second), _handed_to(scene.game, second)


@frozen
class Allied(Tracked):
    army: Army = "anglo-allied"


@frozen
class Facts:
    french_in_ghent: Annotated[bool, "A French corps, not just a commander, is in Ghent"] = False
    corps: Annotated[
        tuple[Allied, ...], Between(0, 99), "An Allied corps: army=prussian,cohesion=5"
    ] = ()
    turn: Annotated[str, CONTEXT] = "The turn"
    has_ghent: Annotated[bool, CONTEXT] = True


@frozen
class Outcome:
    loss: int  # to each corps that is affected
    affected: int
    eliminated: int
    corps: Annotated[tuple[Allied, ...], CONTEXT] = ()


@frozen
class Rules:
    RULE: ClassVar[str] = "waterloo.end-turn"
    location: str
    ghent_loss: Points
    ghent_hits_prussians: bool

    def reaches(self, army: Army) -> bool:
        """Whether an army of the second side suffers."""
        return army != "prussian" or self.ghent_hits_prussians


def end_turn(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} ends", facts.turn)
    ghent, lists = titled(rules.location), referee.rules.lists
    first, second = map(titled, lists.get("sides", PARTS))
    if not facts.french_in_ghent:
        if facts.has_ghent and lists:
            referee.say("No corps of {} is in {}.", first, ghent)
        elif facts.has_ghent:
            referee.say("No French corps is in {}.", ghent)
        return Outcome(0, 0, 0)
    allied = (one for one in numbered(facts.corps, "Corps") if lists or one.army != "french")
    affected = [corps for corps in allied if rules.reaches(corps.army)]
    after = cohesion.reduced(affected, {one.id: rules.ghent_loss for one in affected}, referee)
    whose = "Anglo-Allied and Prussian" if rules.ghent_hits_prussians else "Anglo-Allied"
    if lists:
        lose = "{} is in {}, which costs {} corps of {} {} each."
        referee.say(lose, first, ghent, len(after), second, rules.ghent_loss)
    else:
        referee.say("The French are in {}: each {} corps loses {}.", ghent, whose, rules.ghent_loss)
    return Outcome(rules.ghent_loss, len(after), sum(one.is_eliminated for one in after), after)


def _any_is_ghent(game: WaterlooGame, locations: Iterable[str], rules: Rules) -> bool:
    spellings = ((slug(at), slug(name_in(game.locations, at))) for at in locations)
    return any(slug(rules.location) in both for both in spellings)


def has_ghent(game: WaterlooGame, rules: Rules) -> bool:
    """Whether the rule applies: the map has the place, or is not in the file."""
    places = game.locations
    return not places or rules.location in places or _any_is_ghent(game, places, rules)


def french_in_ghent(game: WaterlooGame, rules: Rules) -> bool:
    return _any_is_ghent(game, game.held_by(game.sides[0]), rules)


def exposed(game: WaterlooGame, rules: Rules) -> int:
    """How many corps would suffer from the loss of Ghent."""
    return sum(rules.reaches(one.army) for one in game.corps.values() if one.side == game.sides[1])


def gather_end(scene: Scene[WaterlooGame, None]) -> Known:
    game, rules, (first, second) = scene.game, scene.rules[Rules], scene.game.sides
    if game.active == first:
        scene.refuse(f"{_subject(second)} is still to move: nap waterloo pass hands over to it.")
    elif game.active and game.view_of not in (None, second):
        scene.refuse(f"It is for {side_name(second)} to end the turn.")
    _check_combats(scene)
    is_taken = french_in_ghent(game, rules)
    present = [(key, corps) for key, corps in game.corps.items() if not corps.arrives]
    allied = {key: corps for key, corps in present if corps.side == second}
    known: Known = {
        "french_in_ghent": is_taken,
        "corps": [Allied(*cohesion.tracked(game, key), c.army) for key, c in allied.items()],
        "turn": f"Turn {game.turn}",
        "has_ghent": has_ghent(game, rules),
    }
    if not is_taken and any(corps.side == first and not corps.at for _, corps in present):
        known["french_in_ghent"] = Unknown(
            f"The game does not place every corps of {titled(first)}"
        )
    if game.view_of not in (None, second) and scene.given.get("french_in_ghent", is_taken):
        why = f"The cohesion of {side_name(second)} is hidden"
        withhold(scene, why, ["corps"])
        known["corps"] = Unknown(why, decides=True)
    return known


def apply_end(scene: Scene[WaterlooGame, None], facts: Facts, outcome: Outcome) -> WaterlooGame:
    game = _handed_to(scene.game, scene.game.sides[0], moves=0)
    if all_in_game(facts.corps, scene, "Corps"):
        game = cohesion.with_cohesion(game, outcome.corps)
    return with_arrivals(evolve(game, turn=game.turn + 1))


PASS = GameProcedure("waterloo.pass", change=hand_over, headline="active", gather=gather_pass)
END_TURN = Procedure(
    Rules.RULE, resolve=end_turn, headline="loss", gather=gather_end, apply=apply_end
)

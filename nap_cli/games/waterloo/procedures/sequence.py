"""The French hand over to the Allies, and the turn ends with a look at Ghent."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.hidden import withhold
from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo import cohesion, queries
from nap_cli.games.waterloo.cohesion import Tracked
from nap_cli.games.waterloo.state import Army, Points, Side, WaterlooGame
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import titled
from nap_cli.text.matching import slug


@frozen
class Passed:
    active: Side = "allies"


def _check_combats(scene: Scene[WaterlooGame, None]) -> None:
    game = scene.game
    for place in queries.combats_due(game) if game.active else ():
        scene.refuse(f"The combat at {name_in(game.locations, place)} is still to be fought.")


def gather_pass(scene: Scene[WaterlooGame, None]) -> Known:
    if scene.game.active == "allies":
        scene.refuse("The Allied side moves last, and finishes with nap waterloo end-turn.")
    elif scene.game.view_of == "allies":
        scene.refuse("It is for the French side to pass.")
    _check_combats(scene)
    return {}


def _handed_to(game: WaterlooGame, side: Side) -> WaterlooGame:
    game = queries.with_pieces(game, game.pieces, from_=None)
    game = queries.with_pieces(game, game.corps, tried_reinforcing=False)
    return evolve(game, fought=(), active=side if game.active else None)


def hand_over(
    scene: Scene[WaterlooGame, None], facts: NoFacts, referee: Referee
) -> tuple[Passed, WaterlooGame]:
    """End the French side's part of the turn."""
    referee.title("The French side has finished moving and fighting")
    referee.say("The Allied side moves next.")
    return Passed(), _handed_to(scene.game, "allies")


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
        return army == "anglo-allied" or (army == "prussian" and self.ghent_hits_prussians)


def end_turn(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} ends", facts.turn)
    ghent = titled(rules.location)
    if not facts.french_in_ghent:
        referee.say("No French corps is in {}.", ghent)
        return Outcome(0, 0, 0)
    affected = [corps for corps in cohesion.numbered(facts.corps) if rules.reaches(corps.army)]
    after = cohesion.reduced(affected, {one.id: rules.ghent_loss for one in affected}, referee)
    whose = "Anglo-Allied and Prussian" if rules.ghent_hits_prussians else "Anglo-Allied"
    referee.say("The French are in {}: each {} corps loses {}.", ghent, whose, rules.ghent_loss)
    return Outcome(rules.ghent_loss, len(after), sum(one.is_eliminated for one in after), after)


def french_in_ghent(game: WaterlooGame, rules: Rules) -> bool:
    spellings = ({slug(at), slug(name_in(game.locations, at))} for at in game.held_by("france"))
    return any(slug(rules.location) in both for both in spellings)


def gather_end(scene: Scene[WaterlooGame, None]) -> Known:
    game, rules = scene.game, scene.rules[Rules]
    if game.active == "france":
        scene.refuse("The Allied side is still to move: nap waterloo pass hands over to it.")
    elif game.active and game.view_of == "france":
        scene.refuse("It is for the Allied side to end the turn.")
    _check_combats(scene)
    is_taken = french_in_ghent(game, rules)
    allied = {key: corps for key, corps in game.corps.items() if corps.army != "french"}
    known: Known = {
        "french_in_ghent": is_taken,
        "corps": [Allied(**cohesion.tracked(game, key), army=c.army) for key, c in allied.items()],
        "turn": f"Turn {game.turn}",
    }
    if not is_taken and any(c.army == "french" and not c.at for c in game.corps.values()):
        known["french_in_ghent"] = Unknown("The game does not place every French corps")
    if game.view_of == "france" and scene.given.get("french_in_ghent", is_taken):
        why = "The cohesion of the Allied side is hidden"
        withhold(scene, why, ["corps"])
        known["corps"] = Unknown(why, decides=True)
    return known


def apply_end(scene: Scene[WaterlooGame, None], facts: Facts, outcome: Outcome) -> WaterlooGame:
    game = _handed_to(scene.game, "france")
    if cohesion.all_in_game(facts.corps, scene):
        game = cohesion.with_cohesion(game, outcome.corps)
    return evolve(queries.with_pieces(game, game.pieces, moves=0), turn=game.turn + 1)


PASS = GameProcedure("waterloo.pass", change=hand_over, headline="active", gather=gather_pass)
END_TURN = Procedure(
    Rules.RULE, resolve=end_turn, headline="loss", gather=gather_end, apply=apply_end
)

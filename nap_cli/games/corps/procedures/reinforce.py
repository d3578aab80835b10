"""An event adds strength points to a corps."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.corps.board import Board, adopt_board, require_own
from nap_cli.games.corps.combat.hit_allocation import Limits
from nap_cli.games.corps.state import Corps, CorpsGame, Points
from nap_cli.records.annotations import CONTEXT, Between, Refers
from nap_cli.text.english import titled
from nap_cli.text.matching import find


@frozen
class Facts:
    strength: Annotated[int, Between(1, 99), "Its strength points now"]
    infantry: Annotated[Points, "Infantry points that join it"] = 0
    cavalry: Annotated[Points, "Cavalry points that join it"] = 0
    card: Annotated[str | None, "The event's card, if nap holds it in the hand"] = None
    game: Annotated[CorpsGame, CONTEXT] = CorpsGame(corps={"corps": Corps("france", "The corps")})
    key: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    strength: int
    game: Annotated[CorpsGame, CONTEXT]


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    board, key = Board(facts.game, referee), facts.key or "corps"
    corps, name = board.game.corps[key], board.game.name(key)
    most, joining = referee.rules[Limits].most_strength, facts.infantry + facts.cavalry
    was, strength = board.fighter(key), facts.strength + joining
    if not joining:
        raise FactError("Say what joins the corps, with --infantry or --cavalry.")
    if (size := max(strength, was.strength + joining)) > most:
        raise Refusal(f"{name} would have {size} strength points, and {most} is the most.")
    referee.title("{} reinforces a corps", titled(corps.nation) if facts.key else "An event")
    with board.private(corps.nation):
        if facts.card:
            hand = {card: card for card in board.pile(corps.nation).hand}
            board.discard(corps.nation, find(facts.card, hand, "the cards in hand", Refusal))
        referee.say("{} grows from strength {} to {}.", name, facts.strength, strength)
    if corps.is_counted:
        infantry, cavalry = was.infantry + facts.infantry, was.cavalry + facts.cavalry
        board.update(key, evolve(was, infantry=infantry, cavalry=cavalry))
    return Outcome(strength, board.game)


@frozen
class Names:
    corps: Annotated[str, Refers("corps"), "the corps that grows"]


def gather(scene: Scene[CorpsGame, Names]) -> Known:
    game, key = scene.game, scene.names.corps
    corps = game.corps[key]
    require_own(game, corps.nation)
    uncounted = Unknown(f"The game does not give the strength of {game.name(key)}", decides=True)
    strength = corps.strength if corps.is_counted else uncounted
    return {"strength": strength, "game": game, "key": key}


PROCEDURE = Procedure(
    "corps.reinforce", resolve=resolve, headline="strength", gather=gather, apply=adopt_board
)

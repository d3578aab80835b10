"""A side draws cards into its hand."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.sides import SideName
from nap_cli.games.corps.board import Board, adopt_board, require_own, side_with
from nap_cli.games.corps.decks import cards_of
from nap_cli.games.corps.state import CorpsGame, Nation, Points
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted, titled


@frozen
class Facts:
    count: Annotated[int | None, Between(1, 20), "How many, if not an opening hand"] = None
    deck: Annotated[Nation, "The deck it draws from"] = "france"
    game: Annotated[CorpsGame, CONTEXT] = CorpsGame()


@frozen
class Outcome:
    count: int
    recovery: int  # the recovery values of the cards, together
    game: Annotated[CorpsGame, CONTEXT]


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.draw"
    opening_hand: Points


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    facts = evolve(facts, deck=side_with(facts.deck, referee.rules))
    board, side = Board(facts.game, referee), titled(facts.deck)
    count = facts.count or rules.opening_hand
    referee.title("{} draws into its hand", side)
    with board.private(facts.deck):
        drawn = board.draw(facts.deck, count, "recovery", "Drawn by {}", keep=True)
        if drawn.cards and not drawn.deck:
            referee.say("Real cards stay with the player, so nap keeps none of them.")
        elif referee.explaining:
            for card in drawn.cards:
                referee.say("{}: {}", card, cards_of(facts.deck, referee.rules)[card].printed)
    referee.say("{} takes {}.", side, counted(count, "card"))
    return Outcome(count, drawn.total[0], board.game)


@frozen
class Names:
    nation: Annotated[SideName, "who draws"]


def gather(scene: Scene[CorpsGame, Names]) -> Known:
    require_own(scene.game, scene.names.nation)
    return {"deck": scene.names.nation, "game": scene.game}


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, headline="recovery", gather=gather, apply=adopt_board
)

"""The frame of a procedure that works on the game itself, such as a treaty or the turn's end."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.consequences import apply_consequences
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.records.annotations import CONTEXT
from nap_cli.rulebook.rulebook import Numbers

N = TypeVar("N")
F = TypeVar("F")
R = TypeVar("R")


@frozen(kw_only=True)
class OnGame(Generic[N]):
    """Facts: the game, and the things named in it."""

    game: Annotated[Campaign, CONTEXT]
    names: Annotated[N, CONTEXT]


@frozen(kw_only=True)
class Changed:
    """An outcome that carries the game after it, if there was a game."""

    game: Annotated[Campaign | None, CONTEXT] = None


def on_game(scene: Scene[Campaign, Any]) -> Known:
    check_playing(scene)
    return {"game": scene.game, "names": scene.names}


def changed_game(scene: Scene[Campaign, Any], facts: object, outcome: Any) -> Campaign:
    return apply_consequences(scene, outcome.game)


def bookkeeping(
    id: str,
    resolve: Callable[[F, Any, Referee], R],
    *,
    facts: type[F],
    outcome: type[R],
    names: type | None = None,
    rules: type[Numbers] | None = None,
    choices: Sequence[Choice] = (),
    headline: str | None = None,
    gather: Callable[[Scene[Any, Any]], Known] = on_game,
) -> Procedure[F, R]:
    return Procedure(
        id,
        facts=facts,
        outcome=outcome,
        resolve=resolve,
        rules=rules,
        choices=choices,
        headline=headline,
        names=names,
        gather=gather,
        apply=changed_game,
        needs_game=True,
    )

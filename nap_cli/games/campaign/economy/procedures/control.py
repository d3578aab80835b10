"""A player takes over a nation, or gives it up."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.bookkeeping import Changed, OnGame, bookkeeping
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import counted


@frozen
class Names:
    nation: Annotated[NationId, "the nation"]


@frozen(kw_only=True)
class Facts(OnGame[Names]):
    release: Annotated[bool, "Its player gives it up"] = False


@frozen
class Outcome(Changed):
    controlled: bool
    treasury: int


def resolve(facts: Facts, rules: None, referee: Referee) -> Outcome:
    game, key, taken = facts.game, facts.names.nation, not facts.release
    nation, name = game.nations[key], name_in(game.nations, key)
    if nation.controlled == taken:
        referee.refuse(f"{name} {'already has a' if taken else 'has no'} player.")
    referee.title("Control of {}", name)
    if taken:
        saved = counted(nation.treasury, "point")
        referee.say("A player takes over {}, and may spend its {} this turn.", name, saved)
    else:
        referee.say("{} has no player now, and saves its points.", name)
    game = with_nation(game, key, controlled=taken, taken_over=taken)
    return Outcome(taken, nation.treasury, game=game)


PROCEDURE = bookkeeping("economy.control", resolve, facts=Facts, outcome=Outcome, names=Names)

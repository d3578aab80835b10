"""What land and sea battles share when nap leads them."""

from collections.abc import Mapping, Sequence
from typing import Literal, cast

from nap_cli.engine.play.progress import GameResult, with_progress
from nap_cli.engine.play.protocol import Play
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Role
from nap_cli.games.campaign.state.game import Campaign

HAND_OVER = "leave the battle to doctrine"


def still_played(players: object, role: str) -> Role | Literal["none"]:
    """The sides that players still give orders for, once this one is left to doctrine."""
    return "none" if players == role else OTHER[cast(Role, role)]


class LoneBattle(Play[Campaign]):
    """A battle that is led by itself. Each side scores what the other loses."""

    def sides(self, state: Campaign) -> Sequence[str]:
        return ROLES

    def side_name(self, state: Campaign, side: str) -> str:
        return f"The {side}"

    def finished(
        self, state: Campaign, reason: str, winner: str, attackers: int, defenders: int
    ) -> Campaign:
        """The game with its result, from the winner's role and the losses of the two sides."""
        scores = {"attacker": defenders, "defender": attackers}
        result = GameResult(reason, None if winner == "none" else winner, scores)
        return with_progress(state, result=result, inflicted=scores)

    def losses(self, state: Campaign) -> Mapping[str, int]:
        inflicted = state.play.inflicted if state.play else {}
        return {"attacker": inflicted.get("defender", 0), "defender": inflicted.get("attacker", 0)}

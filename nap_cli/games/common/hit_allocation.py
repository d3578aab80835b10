"""Hits that are placed one at a time, and told in one line."""

from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee


class HitAllocation:
    """Watches the choices made from now on, so that their summary can credit doctrine."""

    def __init__(self, referee: Referee) -> None:
        self._made = referee.choices if isinstance(referee, ExplainingReferee) else []
        self._first = len(self._made)

    def credit(self) -> str:
        """The words that end the summary."""
        if not self._made:
            return ""
        by_doctrine = [made["by"] == "doctrine" for made in self._made[self._first :]]
        if not any(by_doctrine):
            return ""
        return " (by doctrine)" if all(by_doctrine) else " (partly by doctrine)"

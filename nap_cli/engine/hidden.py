"""What a rule does when it is run on one side's view and meets something hidden."""

from collections.abc import Sequence
from typing import Any

from nap_cli.engine.procedure import Scene
from nap_cli.errors import Refusal
from nap_cli.records.annotations import flag_for
from nap_cli.text.english import listed


class Hidden(Refusal):
    """The answer depends on something that this side may not know."""

    def __init__(self, message: str, refusals: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.refusals = list(refusals)  # what the side could see to be wrong before that


def withhold(
    scene: Scene[Any, Any], why: str, needed: Sequence[str], also: Sequence[str] = ()
) -> None:
    """Ends a `gather` on a view that lacks these facts, unless flags guess at them."""
    if not any(path in scene.given for path in (*needed, *also)):
        flags = listed(map(flag_for, needed))
        raise Hidden(f"{why}. To try a guess, give {flags}.", scene.refusals)
    scene.is_guess = True
    scene.warn("A flag stands in for a secret, so this is only a guess.")

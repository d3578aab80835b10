"""The campaign's fleets."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="naval",
    package=__name__,
    extends="campaign",
    status=Lazy(f"{__name__}.status", "status"),
    check=Lazy(f"{__name__}.check", "check"),
    play=Lazy(f"{__name__}.play", "PLAY"),
)

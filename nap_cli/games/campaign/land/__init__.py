"""The campaign's battles, unit by unit."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="land",
    package=__name__,
    extends="campaign",
    status=Lazy(f"{__name__}.status", "status"),
    check=Lazy(f"{__name__}.check", "check"),
    play=Lazy(f"{__name__}.play", "PLAY"),
)

"""Weather, supply, forts, spies and admirals, for a campaign that lists `logistics`."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="logistics",
    package=__name__,
    extends="campaign",
    status=Lazy(f"{__name__}.status", "status"),
    check=Lazy(f"{__name__}.check", "check"),
    warnings=Lazy(f"{__name__}.check", "warnings"),
)

"""War, peace and the minor nations, for a campaign that lists `diplomacy`."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="diplomacy",
    package=__name__,
    extends="campaign",
    status=Lazy(f"{__name__}.status", "status"),
)

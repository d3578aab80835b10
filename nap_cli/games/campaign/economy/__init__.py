"""Production and trade in the campaign."""

from nap_cli.engine.ruleset import Ruleset

RULESET = Ruleset(
    name="economy",
    package=__name__,
    extends="campaign",
)

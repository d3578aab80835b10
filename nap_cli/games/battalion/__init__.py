"""Miniatures measured in base widths."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="battalion",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    status=Lazy(f"{__name__}.status", "status"),
    check=Lazy(f"{__name__}.check", "check"),
)

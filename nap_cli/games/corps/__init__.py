"""The campaign of 1806: France against Prussia."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="corps",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    status=Lazy(f"{__name__}.status", "status"),
    check=Lazy(f"{__name__}.check", "check"),
    view=Lazy(f"{__name__}.view", "VIEW"),
    play=Lazy(f"{__name__}.play", "PLAY"),
)

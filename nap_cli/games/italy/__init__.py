"""1796, with areas, leaders and cohesion hits."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="italy",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    status=Lazy(f"{__name__}.status", "status"),
    check=Lazy(f"{__name__}.check", "check"),
    play=Lazy(f"{__name__}.play", "PLAY"),
)

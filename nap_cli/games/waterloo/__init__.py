"""1815, with cohesion tracks."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="waterloo",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    status=Lazy(f"{__name__}.status", "status"),
    view=Lazy(f"{__name__}.view", "VIEW"),
    play=Lazy(f"{__name__}.play", "PLAY"),
)

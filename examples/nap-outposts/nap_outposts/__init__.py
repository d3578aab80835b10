"""Outposts: two pickets feel for each other's posts in the dark."""

from nap_cli.plugin import Lazy, Ruleset

RULESET = Ruleset(
    name="outposts",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    status=Lazy(f"{__name__}.state", "status"),
    words=Lazy(f"{__name__}.play", "WORDS"),
    play=Lazy(f"{__name__}.play", "PLAY"),
)

"""Armies on a map of Europe."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="campaign",
    package=__name__,
    state=Lazy(f"{__name__}.state.game_type", "GAME_TYPE"),
    words=Lazy(f"{__name__}.words", "WORDS"),
    status=Lazy(f"{__name__}.status", "status"),
    check=Lazy(f"{__name__}.check", "check"),
    warnings=Lazy(f"{__name__}.check", "warnings"),
    map=Lazy(f"{__name__}.game_map", "game_map"),
    what_if=Lazy(f"{__name__}.rules.what_if", "staged"),
    play=Lazy(f"{__name__}.play.campaign_play", "PLAY"),
)

"""Miniatures measured in base widths."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="battalion",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    words=Lazy(f"{__name__}.words", "WORDS"),
    status=Lazy(f"{__name__}.status", "status"),
    cannot_lead=(
        "Battalion battles are fought with figures that nap cannot see, so nap cannot lead them. "
        "nap orders lists what is due."
    ),
    check=Lazy(f"{__name__}.check", "check"),
)

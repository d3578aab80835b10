"""Card-driven turn order."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="impulse",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    words=Lazy(f"{__name__}.words", "WORDS"),
    status=Lazy(f"{__name__}.status", "status"),
    cannot_lead=(
        "The impulse track is played with cards that nap cannot see, so nap cannot lead it. "
        "nap orders lists what is due."
    ),
)

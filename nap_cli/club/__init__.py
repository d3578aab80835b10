"""A club's own pieces, counters, decks and procedures, read from its house rules."""

from nap_cli.engine.ruleset import Lazy, Ruleset

RULESET = Ruleset(
    name="club",
    package=__name__,
    state=Lazy(f"{__name__}.state", "GAME_TYPE"),
    status=Lazy(f"{__name__}.status", "status"),
    warnings=Lazy(f"{__name__}.status", "warnings"),
    cannot_lead="A club's rules have no order of play for nap to lead. nap club lists them.",
)

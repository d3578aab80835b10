"""The kinds of step, and which of them a line of the file means."""

from collections.abc import Mapping

from nap_cli.formulas.values import name_key
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import nearest

# Each kind of step, and its other keys. Any step may also have a `when`.
STEP_KEYS = {
    "total": ("modifiers", "umpire", "label"),
    "let": ("be",),
    "roll": ("dice", "label", "faces"),
    "look_up": ("table", "column", "shift", "modifier", "row", "label"),
    "draw": ("deck", "label"),
    "shuffle": (),
    "choose": ("from", "label"),
    "set": ("to",),
    "remove": (),
    "stop": (),
    "each": ("in", "steps"),
    "repeat": ("until", "steps"),
    "call": ("names", "facts", "as"),
    "say": (),
    "refuse": (),
    "steps": (),
}
_OTHER_WORDS = {
    **dict.fromkeys(("if", "else"), "when, beside a step"),
    **dict.fromkeys(("for", "for_each", "foreach"), "each"),
    **dict.fromkeys(("while", "loop"), "repeat"),
    **dict.fromkeys(("print", "show", "tell"), "say"),
    **dict.fromkeys(("add", "subtract", "change"), "set"),
    **dict.fromkeys(("throw", "test"), "roll"),
}


def kind_of(spot: Spot) -> str | None:
    """None, with a fault, if it is not just one kind."""
    if not isinstance(spot.value, Mapping):
        meant = "Write {stop: true}." if spot.value == "stop" else "Is a colon or a space missing?"
        spot.fault(
            f"A step looks like {{roll: hits, dice: 2d6}}, not {quoted(spot.value)}. {meant}"
        )
        return None
    keys = [name_key(key) for key in spot.value]
    kinds = [key for key in keys if key in STEP_KEYS and key != "steps"]
    if kinds[1:] and not spot.is_split():
        spot.at(kinds[1]).key.fault(
            f"One step cannot both {kinds[0]} and {kinds[1]}. Start another, with a dash."
        )
    if kinds[1:]:
        return None
    if kinds or ("steps" in keys and keys[0] in ("steps", "when", "if")):
        return kinds[0] if kinds else "steps"
    first = next((key for key in spot.value if name_key(key) != "when"), None)
    owners = [kind for kind, own in STEP_KEYS.items() if name_key(first or "") in own]
    if first is None or (owners and name_key(first) != "steps"):
        lead = f"This goes with a {listed(owners, 'or')} step." if owners else "This does nothing."
        spot.fault(f"{lead} If it is part of the step above, take away its dash.")
    else:
        close = _OTHER_WORDS.get(name_key(first)) or nearest(first, STEP_KEYS)
        hint = f"Did you mean {close}?" if close else f"There are {listed(STEP_KEYS)}."
        spot.at(first).key.fault(f"There is no step {quoted(first)}. {hint}")
    return None

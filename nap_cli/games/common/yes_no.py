"""Questions whose answer may be no without that being an error."""

from collections.abc import Mapping, Sequence

from nap_cli.engine.referee.base import Referee


def permits(referee: Referee, objections: Sequence[str]) -> bool:
    """Whether it may be done. Each objection is reported, or under --force overruled."""
    if referee.inputs.force:
        referee.refuse(*objections)
        return True
    for objection in objections:
        referee.say("No. {}", objection)
    return not objections


def upheld(objections: Mapping[str, object], rule: str) -> list[str]:
    """Of {objection: whether it applies}, those that apply, as sentences that cite the rule."""
    return [f"{objection} ({rule})." for objection, applies in objections.items() if applies]

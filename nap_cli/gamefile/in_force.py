"""The procedures that can be ruled: nap's own, and those of the club whose rules are in force."""

from typing import TYPE_CHECKING, Any

from nap_cli.engine.procedure import Procedure
from nap_cli.errors import UsageError
from nap_cli.games import procedure
from nap_cli.rulebook.catalog import CLUB
from nap_cli.rulebook.rule import Rule
from nap_cli.rulebook.rulebook import Rulebook

if TYPE_CHECKING:
    from nap_cli.club.ruleset import Club

NO_CLUB = (
    "No club's procedures are in force. Name their file with --house-rules, or under a game's "
    "house_rules. nap new --rules club starts one."
)


def club_in(rules: Rulebook) -> "Club | None":
    """Raises with all the club's faults."""
    if rules.club is None and rules.has_club:
        from nap_cli.club.ruleset import club_of

        return club_of(rules)
    found: Club | None = rules.club
    return found


def is_clubs(name: str) -> bool:
    return name[:5].lower() in (f"{CLUB}.", f"{CLUB} ")


def procedure_in(rules: Rulebook, name: str) -> Procedure[Any, Any]:
    if not is_clubs(name):
        return procedure(name)
    if (club := club_in(rules)) is None:
        raise UsageError(NO_CLUB)
    return club.procedure(name[5:])


def clubs_rules(rules: Rulebook) -> list[Rule]:
    club = club_in(rules)
    return [club.procedure(name).rule for name in club.names] if club else []

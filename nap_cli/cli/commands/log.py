from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.errors import UsageError
from nap_cli.umpire import history


def command(
    number: Annotated[int | None, Argument(metavar="N", help="One entry, in full.")] = None,
    game: options.GameFile = None,
    last: Annotated[
        int | None, Option("--last", min=1, metavar="N", help="Only the latest.")
    ] = None,
    detail: Annotated[
        int | None, Option("--detail", metavar="K", help="One numbered part of a long ruling.")
    ] = None,
    why: options.Why = False,
    as_json: options.AsJson = False,
) -> None:
    """List the journal, or reprint one ruling."""
    desk = options.open_desk(game)
    if number is None:
        report(history.log(desk, last), as_json, renderer("game", "show_log"))
        return
    entry = history.past_entry(desk, number, why)
    if detail is not None:
        entry["steps"] = [s for s in entry.get("steps", []) if s.get("detail") == detail]
        if not entry["steps"]:
            raise UsageError(f"Entry #{number} has no part {detail}.")
    report(entry | ({"detail": detail} if detail else {}), as_json, renderer("game", "show_entry"))

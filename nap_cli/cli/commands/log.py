from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import print_file, renderer, report
from nap_cli.errors import UsageError
from nap_cli.session import log_undo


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
    side: options.AsSide = None,
    markdown: Annotated[
        bool, Option("--markdown", help="Write it up as an after-action report.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the journal, or reprint one ruling.

    $ nap log --last 5
    $ nap log --markdown
    """
    session = options.open_session(game)
    if markdown:
        if as_json or why or detail is not None:
            raise UsageError("--markdown goes with none of --json, --why and --detail.")
        from nap_cli.render.after_action import after_action

        print_file(after_action(log_undo.evening(session, number, last, side)))
        return
    if number is None:
        if why or detail is not None:
            raise UsageError("--why and --detail need an entry's number, as in nap log 3 --why.")
        report(log_undo.log(session, last, side), as_json, renderer("game", "show_log"))
        return
    entry = log_undo.past_entry(session, number, why, side)
    if detail is not None:
        entry["steps"] = [s for s in entry.get("steps", []) if s.get("detail") == detail]
        if not entry["steps"]:
            raise UsageError(f"Entry #{number} has no part {detail}.")
    report(entry | ({"detail": detail} if detail else {}), as_json, renderer("game", "show_entry"))

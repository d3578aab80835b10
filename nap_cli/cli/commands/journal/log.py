import gc
import sys
from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import deliver, print_file, print_json_list, renderer, report
from nap_cli.errors import UsageError
from nap_cli.records.dump import Json
from nap_cli.session import log
from nap_cli.session.session import Session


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
    summary: Annotated[
        bool, Option("--summary", help="With --markdown: only each turn's battles and score.")
    ] = False,
    html: Annotated[
        str | None, Option("--html", metavar="FILE", help="Tell the story as one web page.")
    ] = None,
    force: options.Replace = False,
    as_json: options.AsJson = False,
) -> None:
    """List the journal, or reprint one ruling.

    $ nap log --last 5
    $ nap log --markdown --summary
    $ nap log --html story.html
    """
    session = options.open_session(game)
    if html is not None or summary:
        is_part = number is not None or last or why or detail is not None
        if is_part or (html is None) != markdown or (summary and as_json):
            raise UsageError(
                "The story is of the whole game: give --html, or --markdown --summary."
            )
        _tell_story(session, side, html, force, as_json)
        return
    if markdown:
        if as_json or why or detail is not None:
            raise UsageError("--markdown goes with none of --json, --why and --detail.")
        from nap_cli.render.story.after_action import after_action

        print_file(after_action(log.evening(session, number, last, side)))
        return
    if number is None:
        if why or detail is not None:
            raise UsageError("--why and --detail need an entry's number, as in nap log 3 --why.")
        _list(session, log.log(session, last, side), as_json)
        return
    entry = log.past_entry(session, number, why, side)
    if detail is not None:
        entry["steps"] = [s for s in entry.get("steps", []) if s.get("detail") == detail]
        if not entry["steps"]:
            raise UsageError(f"Entry #{number} has no part {detail}.")
    report(entry | ({"detail": detail} if detail else {}), as_json, renderer("game", "show_entry"))


def _list(session: Session, entries: Iterable[Json], as_json: bool) -> None:
    gc.enable()
    if as_json:
        print_json_list(entries)
        return
    from nap_cli.render.game import show_log
    from nap_cli.render.page import Page

    show_log(
        Page(sys.stdout), entries, max((one["n"] for one in session.file.entries(1)), default=0)
    )


def _tell_story(
    session: Session, side: str | None, html: str | None, force: bool, as_json: bool
) -> None:
    from nap_cli.session.story import story_of

    story = story_of(session, side)
    if html is None:
        from nap_cli.render.story.summary import summary_markdown

        print_file(summary_markdown(story))
    else:
        from nap_cli.render.story.html import story_html
        from nap_cli.store.outputs import Output

        deliver(story_html(story), html, Output("story", force, session.path), as_json)

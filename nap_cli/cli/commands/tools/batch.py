import gc
import io
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import print_file, print_text
from nap_cli.documents.read.jsonl import json_line, requests
from nap_cli.documents.read.text import decode, home_path, read_stream
from nap_cli.engine.procedure import NoFacts
from nap_cli.errors import UsageError
from nap_cli.records.annotations import IF_SET, leaves_of
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.session.batch import Batch, procedure_for
from nap_cli.session.session import PIPE, Session


def command(
    file: Annotated[str | None, Argument(metavar="FILE", help="Else standard input.")] = None,
    game: Annotated[
        str | None, Option("-g", "--game", metavar="FILE", help="For requests that name none.")
    ] = None,
    write: Annotated[bool, Option("--write", help="Play the requests in order, and save.")] = False,
    house_rules: options.HouseRules = None,
    brief: Annotated[bool, Option("--brief", help="Answer with the outcome alone.")] = False,
    do: Annotated[
        str | None,
        Option("--do", metavar="PROCEDURE", help="Take a request from each row of a sheet."),
    ] = None,
    odds: Annotated[bool, Option("--odds", help="With --do: the odds, and no roll.")] = False,
    by: Annotated[str | None, Option("--by", metavar="FIELD", help="The field for --odds.")] = None,
    as_csv: Annotated[
        bool, Option("--csv", help="With --do: the rows, with their answers.")
    ] = False,
    encoding: options.Encoding = None,
    as_json: options.AsJson = False,
) -> int:
    """Answer requests in JSON Lines or a YAML list, with one line of JSON for each.

    With --do, the requests are the rows of a CSV file or a workbook, under headings that are facts.
    A bad request gets an error line, and the exit status is then 1.
    """
    gc.freeze()
    gc.enable()
    from_stdin = file in (None, "-")
    if game == "-" and (from_stdin or write):
        raise UsageError("With -g -, give the requests in a file and leave out --write.")
    path = None if from_stdin else home_path(str(file))
    is_sheet = path is not None and path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".ods")
    if do is None and (odds or by or as_csv or is_sheet):
        raise UsageError("For a sheet, and for --csv, --odds and --by, give --do PROCEDURE.")
    if as_csv and (as_json or brief):
        raise UsageError("--csv goes with neither --json nor --brief.")
    session = options.open_session(game) if game else Session()
    batch = Batch(session, write, options.overlay(house_rules), brief)
    if do is not None:
        _answer_sheet(batch, path, do, {"odds": odds or bool(by), "by": by}, as_csv, encoding)
        return int(batch.failed)
    with nullcontext(sys.stdin.buffer) if path is None else path.open("rb") as stream:
        source = PIPE if path is None else str(file)
        _answer(
            batch,
            requests(cast(io.BufferedIOBase, stream), source, encoding, sys.stdout.buffer.flush),
        )
    return int(batch.failed)


def _answer(batch: Batch, numbered: Iterable[tuple[int, object]]) -> None:
    write, reply = sys.stdout.buffer.write, batch.reply
    # Quick replies go out together, but none is kept back while nap waits or works at length.
    batch.before_long_work = sys.stdout.buffer.flush
    for line, request in numbered:
        write(json_line(reply(request, line)))


def _answer_sheet(
    batch: Batch, path: Path | None, do: str, asked: Json, as_csv: bool, encoding: str | None
) -> None:
    from nap_cli.documents.sheets.safe_csv import spreadsheet_csv
    from nap_cli.engine.names import by_position
    from nap_cli.rulings.chart_roll import TABLE
    from nap_cli.session.sheets.batch import SheetBatch

    batch.session.overlay = batch.house_rules
    oracles = {"roll": None, "table": TABLE}
    found = oracles[do] if do in oracles else procedure_for(do, batch.session)
    if asked["odds"] and as_csv and found:
        asked["by"] = asked["by"] or found.headline
    source = path or decode(read_stream(sys.stdin.buffer, PIPE), PIPE, encoding)[0]
    asked = {key: value for key, value in asked.items() if value}
    game = batch.session.game_if_any()
    words = (game.rules if game else PRINTED).overlaid(batch.house_rules).words
    facts, names = (
        (found.facts, [one.key for one in by_position(found)]) if found else (NoFacts, [])
    )
    sheet = SheetBatch(source, do, facts, asked, encoding, words, names)
    print_text(*sheet.warnings, file=sys.stderr)
    numbered = [(row.line.number, sheet.request(row)) for row in sheet.table.rows]
    if not as_csv:
        _answer(batch, numbered)
        return
    replies = [batch.reply(request, line) for line, request in numbered]
    leaves = leaves_of(found.outcome).items() if found and "odds" not in asked else ()
    fields = [path for path, leaf in leaves if IF_SET not in leaf.shape.notes]
    print_file(spreadsheet_csv(sheet.answered_rows(replies, fields)))
    marks = (mark for reply in replies for mark in reply.get("stand_ins", ()))
    print_text(*dict.fromkeys(f"Stand-in: {mark['label']}" for mark in marks), file=sys.stderr)

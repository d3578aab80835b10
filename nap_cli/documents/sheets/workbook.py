"""The sheets of an .xlsx or .ods workbook, read under a cap on memory."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, TimeoutExpired
from tempfile import TemporaryFile
from typing import Any

import psutil

from nap_cli.documents.sheets.sheet import Sheet, column_letters, sheet_of
from nap_cli.errors import FileError
from nap_cli.text.english import quoted

MOST_MEMORY = 250_000_000
_READER = Path(__file__).with_name("workbook_reader.py")


def workbook_sheets(raw: bytes, source: str) -> list[Sheet]:
    reply = _reply_to(raw)
    if "fault" in reply:
        raise FileError(f"{source}: {reply['fault']}.")
    return [
        sheet_of(one["name"], f"{source}#{one['name']}", one["rows"])._replace(
            kind="workbook",
            is_hidden=one["is_hidden"],
            fault=_cell_fault(*one["faults"][0]) if one["faults"] else "",
        )
        for one in reply["sheets"]
    ]


def _reply_to(raw: bytes) -> Any:
    """A small file can unfold without end, and only a process of its own can be stopped."""
    with TemporaryFile() as file:
        file.write(raw)
        file.seek(0)
        # -P keeps modules in the reader's folder and the current one from being imported.
        reader = psutil.Popen(
            [sys.executable, "-P", _READER], stdin=file, stdout=PIPE, stderr=DEVNULL
        )
        with reader:
            try:
                while _memory_of(reader) <= MOST_MEMORY:
                    with suppress(TimeoutExpired):
                        return json.loads(reader.communicate(timeout=0.02)[0])
            except ValueError:
                return {"fault": "the process that reads workbooks stopped with no answer"}
            finally:
                with suppress(psutil.Error):
                    reader.kill()
    return {"fault": f"reading it takes more than the limit of {MOST_MEMORY // 10**6} MB of memory"}


def _memory_of(process: psutil.Process) -> int:
    """With its children, since a virtual environment's Python on Windows is a launcher."""
    with suppress(psutil.Error):
        return sum(one.memory_info().rss for one in (process, *process.children()))
    return 0


def _cell_fault(row: int, column: int, error: str) -> str:
    cell = f"{column_letters(column - 1)}{row}"
    if error:
        return f"{cell} has {quoted(error)}, a spreadsheet's error."
    return f"{cell} has a formula that was never worked out. Open it in a spreadsheet and save it."

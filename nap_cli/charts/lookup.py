"""Finds a chart: written in the game, in a file beside it, or in a file that the player names."""

from collections.abc import Iterator
from pathlib import Path

from nap_cli.charts.chart import Chart
from nap_cli.documents.read.parser import parse
from nap_cli.documents.read.text import read_text
from nap_cli.errors import FileError
from nap_cli.records.load import Invalid, Problem, is_players_own
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like

_SHEETS = (".csv", ".tsv", ".txt")
SUFFIXES = (*_SHEETS, ".yaml", ".yml", ".json")
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def table_names(rules: Rulebook) -> list[str]:
    return [name for name in rules.tables if not is_players_own(name)]


def game_chart(rules: Rulebook, name: str) -> Chart | None:
    """The chart of this name in the game's `tables`; None if it has none."""
    key = key_like(name, table_names(rules))
    if key is None:
        return None
    try:
        return _entry(rules, key)
    except Invalid as invalid:
        lines = [f"{rules.source}: {problem}" for problem in _under(key, invalid)]
        raise FileError("\n".join(lines)) from None


def table_problems(rules: Rulebook) -> Iterator[Problem]:
    """Everything that is wrong with a game's tables, by its path in the game."""
    for key in table_names(rules):
        try:
            _entry(rules, key)
        except Invalid as invalid:
            yield from _under(key, invalid)
        except FileError as error:
            yield from (Problem(("tables", key), line) for line in str(error).split("\n"))


def _under(key: str, invalid: Invalid) -> list[Problem]:
    return [p._replace(path=("tables", key, *p.path)) for p in invalid.problems]


def _entry(rules: Rulebook, key: str) -> Chart:
    entry = rules.tables[key]
    if not isinstance(entry, str):
        return Chart.parse(entry)
    try:
        return file_chart(_beside(Path(rules.source).parent, entry))
    except ValueError as fault:
        raise Invalid([Problem((), str(fault))]) from None


def _beside(folder: Path, name: str) -> Path:
    """A game may come from a stranger, so neither `..` nor a link may lead out of its folder."""
    path = folder / name.replace("\\", "/")
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"must be a table, or a {listed(SUFFIXES, 'or')} file: {quoted(name)}.")
    try:
        real = path.resolve()
    except (OSError, RuntimeError, ValueError):
        raise ValueError(f"{quoted(name)} cannot be opened.") from None
    if not real.is_relative_to(folder.resolve()):
        raise ValueError(f"{quoted(name)} is outside the game's folder, so nap will not read it.")
    if not real.is_file():
        raise ValueError(f"there is no file {quoted(name)} beside the game.")
    return path


def file_chart(path: Path) -> Chart:
    if path.suffix.lower() in WORKBOOKS:
        raise FileError(f"{path}: nap does not read workbooks. Save the sheet as CSV.")
    text = read_text(path)
    if path.suffix.lower() in _SHEETS:
        from nap_cli.charts.csv_import import sheet_chart

        return sheet_chart(text, str(path))
    document = parse(text, str(path))
    try:
        return Chart.parse(document.data)
    except Invalid as invalid:
        lines = [f"{document.place(p.path, key=p.at_key)}: {p}" for p in invalid.problems]
        raise FileError("\n".join(lines)) from None

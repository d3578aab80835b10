"""Finds a chart: written in the game, in a file beside it, or in a file that the player names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from nap_cli.charts.chart import Chart
from nap_cli.charts.inner_rolls import with_calls
from nap_cli.documents.read.nodes import Document
from nap_cli.documents.read.parser import parse
from nap_cli.documents.read.text import home_path, read_text
from nap_cli.documents.sheets.files import MARKDOWN, TEXT_SHEETS, UNREAD, WORKBOOKS, sheets_in
from nap_cli.errors import Faults, FileError
from nap_cli.records.load import Invalid, Problem, is_players_own
from nap_cli.rulebook.house_rules import TABLES, HouseRule
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import find, key_like

_DOCUMENTS = (".yaml", ".yml", ".json")
SUFFIXES = (*TEXT_SHEETS, *_DOCUMENTS, *MARKDOWN, *WORKBOOKS)


def file_and_name(typed: str) -> tuple[str, str | None]:
    """The two parts of `FILE#NAME`. A file's own name may have a # in it too."""
    suffixes = "|".join(map(re.escape, SUFFIXES))
    parts = re.fullmatch(f"(.*?(?:{suffixes}))#(.+)", typed, re.IGNORECASE)
    return (parts[1], parts[2]) if parts else (typed, None)


def table_names(rules: Rulebook) -> list[str]:
    return [name for name in rules.tables if not is_players_own(name)]


def game_chart(
    rules: Rulebook, name: str, roll: str | None = None, encoding: str | None = None
) -> Chart | None:
    """The chart of this name in the game's `tables`; None if it has none."""
    key = key_like(name, table_names(rules))
    if key is None:
        return None
    try:
        return _game_table(rules, key, roll, encoding)
    except Invalid as invalid:
        lines = [f"{rules.source}: {problem}" for problem in _problems_at(key, invalid)]
        raise FileError("\n".join(lines)) from None


def table_problems(rules: Rulebook) -> Iterator[Problem]:
    """Everything that is wrong with a game's tables, by its path in the game."""
    for key in table_names(rules):
        try:
            _game_table(rules, key, None, None)
        except Invalid as invalid:
            yield from _problems_at(key, invalid)
        except FileError as error:
            yield from (Problem(("tables", key), line) for line in str(error).split("\n"))


def _problems_at(key: str, invalid: Invalid) -> list[Problem]:
    return [p._replace(path=("tables", key, *p.path)) for p in invalid.problems]


def chart_written_out(own: HouseRule, rules: Rulebook) -> HouseRule:
    """The house rule with its chart in full, in place of the name of a table or a file."""
    name = own.path[0] if own.rule == TABLES else str(own.value)
    key = key_like(name, table_names(rules))
    try:
        chart = _game_table(rules if key else _with_table(rules, name), key or name, None, None)
    except Invalid as invalid:
        within = own.rule == TABLES and own.origin.text is not None
        raise Faults(
            f"{own.origin.at(*p.path).place(is_key=p.at_key) if within else own.place}: "
            f"{p._replace(path=(own.full_path, *p.path))}"
            for p in invalid.problems
        ) from None
    except FileError as error:
        raise FileError(f"{own.place}: {own.full_path}: {error}") from None
    return own._replace(value=chart.plain() | ({"dice": None} if chart.is_assumed else {}))


def _with_table(rules: Rulebook, file: str) -> Rulebook:
    return Rulebook(tables=rules.tables | {file: file}, source=rules.source)


def _game_table(rules: Rulebook, key: str, roll: str | None, encoding: str | None) -> Chart:
    entry = rules.tables[key]
    if not isinstance(entry, str):
        return with_calls(_written_chart(entry, roll), key, partial(_called, rules, None, None))
    try:
        path, name = _beside(rules, entry)
    except ValueError as fault:
        raise Invalid([Problem((), str(fault))]) from None
    chart = _chart_in(path, name, roll, encoding)
    return with_calls(chart, key, partial(_called, rules, path, encoding))


def file_chart(
    typed: str, rules: Rulebook, roll: str | None = None, encoding: str | None = None
) -> Chart:
    """The chart in `FILE` or `FILE#NAME`."""
    file, name = file_and_name(typed)
    path = home_path(file)
    chart = _chart_in(path, name, roll, encoding)
    return with_calls(chart, name or path.stem, partial(_called, rules, path, encoding))


def _called(rules: Rulebook, caller: Path | None, encoding: str | None, name: str) -> Chart:
    """A chart that a result names: a table of the game, one in the same file, or a file beside."""
    try:
        if key := key_like(name, table_names(rules)):
            entry = rules.tables[key]
            return (
                _chart_in(*_beside(rules, entry)) if isinstance(entry, str) else Chart.parse(entry)
            )
        if caller and key_like(name, charts := _charts_of(caller, name, encoding)):
            return _picked(charts, name, caller)(None)
        near = Rulebook(source=str(caller or rules.source))
        for file in (name, *(name + suffix for suffix in SUFFIXES)):
            with suppress(ValueError):
                return _chart_in(*_beside(near, file))
    except ValueError as fault:
        raise FileError(f"{{table {name}}}: {fault}") from None
    raise FileError(f"A result calls for the table {quoted(name)}, but there is none.")


def _beside(rules: Rulebook, entry: str) -> tuple[Path, str | None]:
    return file_beside(rules.source, entry, "a table", SUFFIXES)


def file_beside(
    source: str, entry: str, what: str, suffixes: Sequence[str]
) -> tuple[Path, str | None]:
    """A game may come from a stranger, so neither `..` nor a link may lead out of its folder."""
    folder, (name, within) = Path(source).parent, file_and_name(entry)
    path = folder / name.replace("\\", "/")
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"must be {what}, or a {listed(suffixes, 'or')} file: {quoted(name)}.")
    try:
        real = path.resolve()
    except (OSError, RuntimeError, ValueError):
        raise ValueError(f"{quoted(name)} cannot be opened.") from None
    if not real.is_relative_to(folder.resolve()):
        raise ValueError(f"{quoted(name)} is outside the game's folder, so nap will not read it.")
    if not real.is_file():
        raise ValueError(f"there is no file {quoted(name)} beside the game.")
    return path, within


_Reader = Callable[[str | None], Chart]  # from the dice that --roll names


def _chart_in(
    path: Path, name: str | None, roll: str | None = None, encoding: str | None = None
) -> Chart:
    return _picked(_charts_of(path, name, encoding), name, path)(roll)


def _picked(charts: Mapping[str, _Reader], name: str | None, path: Path) -> _Reader:
    if not charts:
        raise FileError(
            f"{path}: no table found. It needs rows such as 2-6,Holds, best under a line of "
            "headings with the dice first, such as 2d6,Result."
        )
    if name is not None:
        return charts[find(name, {key: key for key in charts}, f"the charts in {path}", FileError)]
    if len(charts) > 1:
        first = next(iter(charts))
        raise FileError(
            f"{path} has several charts: {listed(charts)}. Pick one, as in {path}#{first}."
        )
    return next(iter(charts.values()))


def _charts_of(path: Path, named: str | None, encoding: str | None) -> dict[str, _Reader]:
    if path.suffix.lower() in (*TEXT_SHEETS, *MARKDOWN, *WORKBOOKS, *UNREAD):
        from nap_cli.charts.from_sheet import charts_in

        return charts_in(sheets_in(path, encoding, named))
    document = parse(read_text(path, encoding), str(path))
    data, under = document.data, tuple[str, ...]()
    if isinstance(data, dict) and "rows" not in data and isinstance(data.get("tables"), dict):
        data, under = data["tables"], ("tables",)
    if (
        isinstance(data, dict)
        and data
        and all(isinstance(one, dict) and "rows" in one for one in data.values())
    ):
        return {key: partial(_document_chart, document, (*under, key), data[key]) for key in data}
    return {path.stem: partial(_document_chart, document, (), document.data)}


def _document_chart(
    document: Document, under: tuple[str, ...], data: object, roll: str | None
) -> Chart:
    try:
        return _written_chart(data, roll)
    except Invalid as invalid:
        lines = (
            f"{document.place((*under, *p.path), key=p.at_key)}: {p}" for p in invalid.problems
        )
        raise FileError("\n".join(lines)) from None


def _written_chart(data: object, roll: str | None) -> Chart:
    return Chart.parse(data | {"dice": roll} if roll and isinstance(data, dict) else data)

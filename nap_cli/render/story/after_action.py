"""The journal as an after-action report, in Markdown."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from nap_cli.records.dump import Json
from nap_cli.render.exports import escaped
from nap_cli.render.game import remarks
from nap_cli.render.ruling import step_cells
from nap_cli.render.story.words import seen_by_line
from nap_cli.render.words import shown

_UNTOLD = ("snapshot", "undo", "redo")


def after_action(evening: Json) -> str:
    """Players' text never starts a line, so it can open no heading, list or quotation."""
    entries = [entry for entry in evening["entries"] if entry["kind"] not in _UNTOLD]
    title = f": {escaped(evening['title'])}" if evening["title"] else ""
    parts = [f"# After-action report{title}"]
    if evening["side"]:
        parts.append(escaped(seen_by_line(evening["side"])))
    if not entries:
        parts.append("Nothing has been journalled yet.")
    day = None
    for entry in entries:
        if day != (day := entry["time"][:10]):
            parts.append(f"## Played on {escaped(day)}")
        parts += _told(entry)
    parts += _basis([entry for entry in entries if not entry["undone"]])
    if status := evening["status"]:
        parts.append("## Where the game stands")
        if status["lines"]:
            parts.append(_table(["Situation"], [[escaped(line)] for line in status["lines"]]))
        for table in status["tables"]:
            parts += markdown_listing(table)
    return "\n\n".join(parts) + "\n"


def _told(entry: Json) -> Iterator[str]:
    number = f"\\#{entry['n']}"
    if entry["undone"]:
        yield f"*{number} was taken back:* {escaped(entry['summary'])}"
        return
    steps = [step for step in entry.get("steps", []) if "detail" not in step]
    title = entry["title"] if steps and "title" in entry else entry["summary"]
    yield f"### {number} {escaped(title)}"
    for ruling in entry.get("rulings", ()):
        steps.append({"kind": "heading", "label": ruling["title"]})
        steps += [step for step in ruling["steps"] if "detail" not in step]
    for is_table, run in groupby(steps, lambda step: step["kind"] == "table"):
        if is_table:
            yield from (part for step in run for part in markdown_listing(step["table"]))
        else:
            yield _table(("", "Ruling"), [_row(step) for step in run])
    if not steps and entry.get("dice"):
        faces = (f"{die['die']}: {die['value']}" for die in entry["dice"])
        yield f"*Dice:* {escaped(', '.join(faces))}"
    if in_words := entry.get("in_words"):
        yield f"*Changed:* {escaped('. '.join(in_words))}."
    elif not steps and (changes := entry.get("changes")):
        rows = [[_cell(c["path"]), _cell(c["from"]), _cell(c["to"])] for c in changes]
        yield _table(("Changed", "From", "To"), rows)
    if found := remarks(entry):
        yield f"*Remarks:* {escaped('; '.join(found))}"


def _row(step: Json) -> list[str]:
    key, text = step_cells(step)
    key = escaped(key) if step["kind"] in ("roll", "draw") else key
    return [key, f"**{escaped(text)}**" if text and step["kind"] == "heading" else escaped(text)]


def _basis(entries: Sequence[Json]) -> Iterator[str]:
    entries = [part for entry in entries for part in (entry, *entry.get("rulings", ()))]
    marks = [("Stand-in", m) for entry in entries for m in entry.get("stand_ins", [])]
    marks += [("House rule", m) for entry in entries for m in entry.get("house_rules", [])]
    lines = (f"- {kind}: {escaped(m['path'])}, {escaped(m['label'][:100])}" for kind, m in marks)
    if marks:
        yield "## Numbers that are not the printed game's"
        yield "\n".join(dict.fromkeys(lines))


def markdown_listing(table: Json) -> Iterator[str]:
    if title := table["title"].strip():
        yield f"**{escaped(title)}**"
    columns = list(map(escaped, table["columns"]))
    yield _table(columns, [list(map(_cell, row)) for row in table["rows"]])


def _cell(value: object) -> str:
    return escaped(shown(value))


def _table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows))

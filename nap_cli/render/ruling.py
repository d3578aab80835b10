"""A ruling's report as a chart. It shows nothing that the JSON does not hold."""

from collections.abc import Sequence
from itertools import groupby

from nap_cli.records.annotations import flag_for
from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis
from nap_cli.render.page import ACCENT, BAD, GOOD, KEY_WIDTH, STRONG, WARNING, Page
from nap_cli.render.words import chance, value_text

_CHARTED = ("modifier", "total", "needed", "roll", "draw")
_FEW_CHANGES, _MOST_CHANGES = 4, 12
_WIDEST_CHANGE = 150


def show_ruling(page: Page, report: Json, detail: int | None = None) -> None:
    """`detail` calls up one folded part; a report made with --why shows them all."""
    page.line(report["title"], STRONG)
    steps = report.get("steps", [])
    if detail is not None:
        show_steps(page, [step for step in steps if step.get("detail") == detail])
        return
    show_steps(page, [step for step in steps if "rules" in report or "detail" not in step])
    if "odds" in report:
        from nap_cli.render.odds import show_chances

        show_chances(page, report)
    if "waiting" in report and "rules" not in report:
        # Part-way through a battle the board says what changed, and the facts are old news.
        show_basis(page, report | {"given": [], "assumed": []})
    else:
        show_changes(page, report)
        show_basis(page, report)
    show_why(page, report)
    show_fate(page, report)


def show_steps(page: Page, steps: Sequence[Json], *, more_to_come: bool = False) -> None:
    merged = False
    is_chart = more_to_come or any(step["kind"] in _CHARTED for step in steps)
    for step, following in zip(steps, [*steps[1:], {}], strict=False):
        if merged:
            merged = False
            continue
        kind, label = step["kind"], step["label"]
        indent = 2 + 2 * min(step.get("depth", 0), 3)
        if kind == "heading":
            page.line(label, STRONG, indent - 1 - bool(step.get("depth")))
        elif kind == "table":
            page.listing(step["table"])
        elif kind in ("roll", "draw"):
            # A roll with no label of its own shares its line with its result.
            merged = not label and following.get("kind") == "note"
            text = following["label"] if merged else label
            page.entry(step_dice(step), text, ACCENT, STRONG if merged else "", indent)
        elif kind == "modifier":
            style = GOOD if step["value"] > 0 else BAD
            page.entry(step_number(step, "+"), label, style, indent=indent)
        elif kind in ("total", "needed"):
            odds = f": {chance(step['p'], step['probability'])}" if "p" in step else ""
            key = f"= {step_number(step)}" if kind == "total" else ""
            page.entry(key, label + odds, STRONG, indent=indent)
        else:
            by_doctrine = " (by doctrine)" if step.get("by") == "doctrine" else ""
            page.line(label + by_doctrine, indent=indent + KEY_WIDTH * is_chart)


def step_cells(step: Json) -> tuple[str, str]:
    """A step as a row of a table: its number or dice, and its words."""
    kind, text = step["kind"], step["label"].strip()
    if "p" in step:
        text += f": {chance(step['p'], step['probability'])}"
    if kind in ("roll", "draw"):
        return step_dice(step), text
    if kind in ("modifier", "total"):
        return step_number(step, "+") if kind == "modifier" else f"= {step_number(step)}", text
    return "", f"{text} (by doctrine)" if step.get("by") == "doctrine" else text


def step_number(step: Json, plus: str = "") -> str:
    size = step["exact"].lstrip("-") if "exact" in step else str(abs(step["value"]))
    return ("−" if step["value"] < 0 else plus) + size


def step_dice(step: Json) -> str:
    if step["kind"] == "draw":
        return " ".join(step["cards"])
    faces = step["faces"]
    fell = step["called"].replace("=", " ") if "called" in step else " ".join(map(str, faces))
    return f"{len(faces) if len(faces) > 1 else ''}{step['die']}: {fell}"


def show_changes(page: Page, report: Json, indent: int = 2) -> None:
    """In the game's words; by path under --why, and for an entry that has no words."""
    everything = "rules" in report
    lines = untold_changes(report)
    if everything or "in_words" not in report:
        lines += _by_path(report.get("changes", []), everything)
    if len(lines) > _MOST_CHANGES and not everything:
        lines[_MOST_CHANGES - 1 :] = ["and more changes, which nap log N --why lists"]
    for line in lines:
        page.line(line, indent=indent, hang=2)


def untold_changes(report: Json) -> list[str]:
    """Its changes in words, but for those that its title or its steps have just said."""
    steps = (step["label"] for step in report.get("steps", ()) if "detail" not in step)
    said = {part for text in (report.get("title", ""), *steps) for part in _clauses(text)}
    return [line for line in report.get("in_words", ()) if not _is_said(line, said)]


def _clauses(text: str) -> tuple[str, str]:
    return text.removesuffix("."), text.partition(", ")[0]


def _is_said(line: str, said: set[str]) -> bool:
    subject, _, news = line.partition(": ")
    return line in said or all(f"{subject}: {part}" in said for part in news.split("; "))


def _by_path(changes: Sequence[Json], everything: bool) -> list[str]:
    lines = []
    for parent, group in groupby(changes, lambda change: change["path"].rpartition(".")[0]):
        parts = [(change["path"], _changed(change)) for change in group]
        if parent and parts[1:] and len(changes) > _FEW_CHANGES:
            fields = (f"{path.removeprefix(f'{parent}.')} {text}" for path, text in parts)
            parts = [(parent, "; ".join(fields))]
        lines += [
            f"{path}: {text if everything else _cut(text, _WIDEST_CHANGE)}" for path, text in parts
        ]
    return lines


def _changed(change: Json) -> str:
    before, after = change["from"], change["to"]
    if after is None and (isinstance(before, dict) or before == []):
        return "removed"
    if before is None:
        return "added" if after == {} else value_text(after)
    if isinstance(after, list) and any(isinstance(item, dict) for item in after):
        return f"now {value_text(after)}"  # both lists of records would not fit
    return f"{value_text(before)} → {value_text(after)}"


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def show_why(page: Page, report: Json) -> None:
    if unused := report.get("not_applied"):
        page.line("Did not apply", STRONG)
        for label, number in dict.fromkeys((s["label"], step_number(s, "+")) for s in unused):
            page.entry(number, label)
    for rule in report.get("rules", []):
        page.line(rule["rule"], STRONG)
        show_rule_text(page, rule)


def show_rule_text(page: Page, rule: Json) -> None:
    for paragraph in rule["text"].splitlines():
        page.line(paragraph, indent=2, hang=2 * paragraph.startswith("- "))
    for ruling in rule["rulings"]:
        page.line(f"Ruling: {ruling}", indent=2, hang=2)


def show_fate(page: Page, report: Json) -> None:
    what_if = "; ".join(
        f"{flag_for(fact['fact'])} is {value_text(fact['game'])} in the game"
        for fact in report.get("what_if", [])
    )
    if "n" in report:  # a past entry, whose heading says what became of it
        page.line(f"Against the game: {what_if}", WARNING, hang=2) if what_if else None
    elif report.get("dry_run"):
        page.line("Dry run: nothing saved")
    elif what_if and not report["saved"]:
        page.line(
            f"What-if, not saved: {what_if}. With --write it is rolled for real.", WARNING, hang=2
        )
    elif "entry" not in report:
        page.line("Saved to the game on stdout" if report["saved"] else "Not saved: no game in use")
    elif report["saved"]:
        verb = "Saved" if report.get("changes") else "Journalled"
        page.verbatim(f"{verb} as #{report['entry']} in {report['game']}")
    else:
        page.verbatim(f"Journalled as #{report['entry']}; {report['game']} is unchanged")


def show_waiting(page: Page, waiting: Json) -> None:
    page.line(f"{waiting['question']} Answer with {flag_for(waiting['choice'])}:", STRONG)
    width = max(len(option["id"]) for option in waiting["options"]) + 2
    for option in waiting["options"]:
        advice = " (doctrine)" if option["id"] == waiting["doctrine"] else ""
        page.entry(option["id"], option["label"] + advice, ACCENT, key_width=min(width, 28))

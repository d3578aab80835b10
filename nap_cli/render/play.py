"""A led game on the terminal: what was ruled, the orders to choose from, and the result."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis
from nap_cli.render.order_sheet import show_sheet_kept, show_sheet_notes
from nap_cli.render.page import ACCENT, STRONG, WARNING, Page
from nap_cli.render.ruling import show_changes, show_fate, show_steps, show_why
from nap_cli.render.standing import show_result
from nap_cli.text.english import titled
from nap_cli.text.matching import slug

_MOST_COLUMNS = 3
_MOST_AMOUNTS = 8


def show_play(page: Page, report: Json) -> None:
    """The report of `nap play`."""
    show_sheet_kept(page, report)
    show_rulings(page, report)
    if report.get("entry") or report.get("dry_run") or report["saved"]:
        show_fate(page, report | {"changes": True})
    if not report.get("dry_run"):
        told = {mark["path"] for one in report["rulings"] for mark in one.get("stand_ins", [])}
        untold = [mark for mark in report.get("stand_ins", []) if mark["path"] not in told]
        show_orders(page, report | {"warnings": [], "stand_ins": untold})


def show_rulings(page: Page, report: Json, *, in_full: bool = False) -> None:
    """Each ruling of one command. The machine's orders take a line each, unless `in_full`."""
    rulings = report["rulings"]
    has_humans = any(ruling.get("seat") == "human" for ruling in rulings)
    for ruling in rulings:
        is_machines = ruling.get("seat") not in (None, "human")
        needs_answer = ruling is rulings[-1] and ruling.get("waits")
        if in_full or needs_answer or (not is_machines and (has_humans or len(rulings) < 10)):
            _show_whole(page, ruling)
        else:
            _show_line(page, ruling)
        for warning in ruling.get("warnings", []):
            page.line(warning, WARNING, indent=2, hang=2)
    if odds := report.get("combat_odds"):
        show_combat_odds(page, odds)
    kinds = ("stand_ins", "house_rules", "overruled")
    merged = {key: [part for ruling in rulings for part in ruling.get(key, [])] for key in kinds}
    merged["house_rules"] = list({mark["path"]: mark for mark in merged["house_rules"]}.values())
    merged["warnings"] = report.get("warnings", [])
    show_basis(
        page, merged | {key: report[key] for key in ("undone_dice", "note") if key in report}
    )


def _show_whole(page: Page, ruling: Json) -> None:
    is_long = "rules" in ruling
    steps = [step for step in ruling["steps"] if is_long or "detail" not in step]
    if ruling.get("waits") and not steps:
        return  # one more answer, with nothing to tell until the next
    page.line(ruling["title"], STRONG, hang=2)
    show_steps(page, steps)
    if is_long or (ruling.get("in_words") and (ruling["dice"] or ruling["cards"])):
        show_changes(page, ruling)
    show_why(page, ruling if is_long else {})


def _show_line(page: Page, ruling: Json) -> None:
    said = [s["label"] for s in ruling["steps"] if s["kind"] == "note" and "detail" not in s]
    has_chance = ruling.get("dice") or ruling.get("cards") or ruling.get("choices")
    text = ruling.get("order") or ruling["title"]
    if said and (has_chance or not ruling.get("given_by")):
        text = f"{text}: {said[-1]}"
    if side := ruling.get("given_by"):
        text = f"{titled(side)} ({ruling['seat']}): {text}"
    page.line(text, hang=4)


def show_combat_odds(page: Page, odds: Json) -> None:
    names = {"attacker": "attacker wins", "defender": "defender wins", "none": "neither"}
    shares = ", ".join(
        f"{names.get(row['outcome'], row['outcome'])} {row['probability']:.0%}"
        for row in odds["odds"]
    )
    basis = f"{odds['runs']:,} trial fights"
    if odds["guess"]:
        basis += ", guessing at what is hidden"
    page.line(f"Odds: {shares} ({basis}).", ACCENT, hang=2)


def show_orders(page: Page, report: Json) -> None:
    """The report of `nap orders`."""
    for warning in report.get("warnings", []):
        page.line(warning, WARNING, hang=2)
    show_sheet_notes(page, report)
    if report["result"]:
        show_result(page, report)
        show_basis(page, {"stand_ins": report.get("stand_ins", [])})
    elif report["side"] is None:
        page.line(report["prompt"], STRONG)
        for order in report["orders"]:
            page.verbatim(f"  {order['order']}", ACCENT)
    else:
        page.line(f"{report['side_name']}. {report['prompt']}", STRONG, hang=2)
        show_options(page, report)


def show_options(page: Page, report: Json, *, as_amounts: bool = False) -> None:
    """The orders, grouped and numbered. With `as_amounts` a long run of numbers is one line."""
    numbered = list(enumerate(report["orders"], 1))
    if as_amounts:
        texts = [order["order"] for order in report["orders"]]
        if len(texts) > _MOST_AMOUNTS:
            texts[3:-1] = ["…"]
        page.line(", ".join(texts), indent=2, hang=2)
        return
    for group, members in groupby(numbered, lambda pair: pair[1].get("group")):
        if group:
            page.line(group, indent=1)
        _flow(page, [_cell(page, number, order, report) for number, order in members])


def show_options_briefly(page: Page, report: Json) -> None:
    """A line for each group of orders, with no numbers or labels."""
    for group, members in groupby(report["orders"], lambda order: order.get("group")):
        texts = ", ".join(order["order"] for order in members)
        page.line(f"{group}: {texts}" if group else texts, indent=1, hang=2)


def _cell(page: Page, number: int, order: Json, report: Json) -> Text:
    text = order["order"] + " …" if order.get("more") else order["order"]
    cell = Text.assemble((f"{number:>4} ", ACCENT), page.fit(text))
    if _adds_something(order):
        cell.append(page.fit(f" ({order['label']})"), "dim")
    if order["order"] == report.get("doctrine"):
        cell.append(" *", ACCENT)
    return cell


def _adds_something(order: Json) -> bool:
    return not slug(order["order"]).endswith(slug(order["label"]))


def _flow(page: Page, cells: Sequence[Text]) -> None:
    """Cells side by side, in as many columns as most of them fit. A wider one takes more."""
    widths = sorted(cell.cell_len + 1 for cell in cells)
    column = page.width // max(1, min(_MOST_COLUMNS, page.width // widths[len(widths) * 3 // 4]))
    line = Text()
    for cell in cells:
        start = -(-(line.cell_len + 1) // column) * column if line.cell_len else 0
        if line.cell_len and start + cell.cell_len > page.width:
            page.console.print(line, soft_wrap=True)
            line, start = Text(), 0
        if cell.cell_len > page.width:
            page.entry(cell.plain[:4], cell.plain[5:], ACCENT, indent=0, key_width=3)
            continue
        line.append(" " * (start - line.cell_len))
        line.append(cell)
    if line.cell_len:
        page.console.print(line, soft_wrap=True)

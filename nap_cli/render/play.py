"""A led game on the terminal: what was ruled, the orders to choose from, and the result."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis
from nap_cli.render.order_sheet import show_sheet_kept, show_sheet_notes
from nap_cli.render.orders_given import show_rulings
from nap_cli.render.page import ACCENT, STRONG, WARNING, Page
from nap_cli.render.ruling import show_fate
from nap_cli.render.standing import show_contest, show_result
from nap_cli.text.english import listed
from nap_cli.text.matching import slug

_MOST_COLUMNS = 3
_STEP = 5  # a chance in the list comes from few fights, so it is rounded to this percentage
_PROSPECTS = (0.05, "hopeless"), (0.2, "poor"), (0.8, "uncertain"), (0.95, "good")
_ROUGH_NOTE = "How an attack looks is a rough estimate. odds ORDER, at the prompt, fights it out."
_ROUGH = 0.04  # odds give their margin from here on


def show_play(page: Page, report: Json) -> None:
    """The report of `nap play`."""
    show_sheet_kept(page, report)
    show_rulings(page, report)
    show_basis(page, {"stand_ins": report.get("stand_ins_so_far", [])})
    if odds := report.get("combat_odds"):
        show_combat_odds(page, odds)
    if report.get("entry") or report.get("dry_run") or report["saved"]:
        show_fate(page, report | {"changes": True})
    if not report.get("dry_run"):
        told = {mark["path"] for one in report["rulings"] for mark in one.get("stand_ins", [])}
        untold = [mark for mark in report.get("stand_ins", []) if mark["path"] not in told]
        show_orders(page, report | {"warnings": [], "stand_ins": untold})


def show_combat_odds(page: Page, odds: Json) -> None:
    names = {"attacker": "attacker wins", "defender": "defender wins", "none": "neither"}
    shares = ", ".join(
        f"{names.get(row['outcome'], row['outcome'])} {row['probability']:.0%}"
        for row in odds["odds"]
    )
    margin = max(row["high"] - row["low"] for row in odds["odds"]) / 2
    basis = f"{odds['runs']:,} trial fights"
    basis += f", give or take {margin:.0%}" if margin >= _ROUGH else ""
    basis += ", guessing at what is hidden" if odds["guess"] else ""
    losses = listed(f"the {role} {lost:.1f}" for role, lost in odds["losses"].items())
    cost = f" Mean losses: {losses}." if losses else ""
    page.line(f"Odds: {shares} ({basis}).{cost}", ACCENT, hang=2)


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
        show_contest(page, report)
        page.line(f"{report['side_name']}. {report['prompt']}", STRONG, hang=2)
        show_options(page, report)
        show_rough_note(page, report)


def show_rough_note(page: Page, report: Json) -> bool:
    """Say what the look of an attack is worth. False if the list has none."""
    if is_rough := any("rough_chance" in order for order in report["orders"]):
        page.line(_ROUGH_NOTE, indent=1, hang=2)
    return is_rough


def show_options(page: Page, report: Json) -> None:
    """The orders, grouped and numbered. One may bring its own `number`, or none."""
    numbered = [(one.get("number", n), one) for n, one in enumerate(report["orders"], 1)]
    for group, members in groupby(numbered, lambda pair: pair[1].get("group")):
        if group:
            page.line(group, indent=1)
        _flow(page, [_cell(page, number, order, report) for number, order in members])
    if report.get("repeats") and report["orders"][1:]:
        first, second = (order["order"] for order in report["orders"][:2])
        page.line(
            f"If more follow, one line may answer them all: 2 {first}, 1 {second}", indent=1, hang=2
        )


def show_options_briefly(page: Page, report: Json) -> None:
    """A line for each group of orders, with no numbers or labels."""
    for group, members in groupby(report["orders"], lambda order: order.get("group")):
        texts = ", ".join(order["order"] for order in members)
        page.line(f"{group}: {texts}" if group else texts, indent=1, hang=2)


def _cell(page: Page, number: int | str, order: Json, report: Json) -> Text:
    text = order["order"] + " …" if order.get("more") else order["order"]
    cell = Text.assemble((f"{number:>4} ", ACCENT), page.fit(text))
    if _adds_something(order):
        cell.append(page.fit(f" ({order['label']})"), "dim")
    if "chance" in order:
        percent = round(order["chance"] * 100 / _STEP) * _STEP
        share = {0: f"under {_STEP}", 100: f"over {100 - _STEP}"}.get(percent, percent)
        cell.append(f" [attack wins {share}%]", ACCENT)
    elif "rough_chance" in order:
        cell.append(f" [attack looks {prospects_of(order['rough_chance'])}]", ACCENT)
    if order["order"] == report.get("doctrine"):
        cell.append(" *", ACCENT)
    return cell


def prospects_of(rough_chance: float) -> str:
    """An estimate can be far out in a close fight, so it is shown as a word and no number."""
    return next((word for below, word in _PROSPECTS if rough_chance < below), "safe")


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
            page.entry(cell.plain[:4], cell.plain[5:], ACCENT, indent=0, key_width=5)
            continue
        line.append(" " * (start - line.cell_len))
        line.append(cell)
    if line.cell_len:
        page.console.print(line, soft_wrap=True)

"""What a seat is told of its own order sheet on the terminal."""

from nap_cli.records.dump import Json
from nap_cli.render.page import STRONG, WARNING, Page
from nap_cli.text.english import counted, listed


def show_sheet_kept(page: Page, report: Json) -> None:
    """The sheet that has just been handed in, or the standing orders as they now are."""
    if (sheet := report.get("handed_in")) and "covers" not in sheet:
        page.line(f"{sheet['name']} has no sheet now.", STRONG, hang=2)
    elif sheet:
        parts = [counted(len(sheet["lines"]), "order")]
        parts += [counted(len(sheet["always"]), "standing order")] if sheet["always"] else []
        parts += ["else doctrine"] if sheet["else_doctrine"] else []
        told = f"{sheet['name']} hands in a sheet for {sheet['covers']}: {listed(parts)}."
        page.line(told, STRONG, hang=2)
    if standing := report.get("standing_orders"):
        orders = [f"always {order}" for order in standing["always"]]
        orders += ["else doctrine"] if standing["else_doctrine"] else []
        page.line(f"Standing orders: {'; '.join(orders) or 'none'}.", hang=2)


def show_sheet_notes(page: Page, report: Json) -> None:
    """Each line that has failed, was dropped, or never came to be given."""
    for note in report.get("sheet", {}).get("notes", ()):
        page.line(note, WARNING, hang=2)

"""The report of `nap advise` on the terminal."""

from math import ceil, floor

from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.render.standing import show_result


def show_advice(page: Page, report: Json) -> None:
    if report["result"]:
        show_result(page, report)
        return
    if report["side"]:
        page.line(f"{report['side_name']}. {report['prompt']}", STRONG, hang=2)
    for row in report["advice"]:
        page.entry(_chance(row), row["order"], ACCENT, key_width=18)
    page.line(report["verdict"], hang=2)
    if "method" in report:
        page.line(report["method"], hang=2)
    show_basis(page, report)


def _chance(row: Json) -> str:
    """In whole points, rounded outwards. No number of games proves 0% or 100%."""
    if row["low"] is None:
        return f"won about {round(row['probability'] * row['playouts'])} of {row['playouts']}"
    low, high = floor(100 * row["low"]), ceil(100 * row["high"])
    if row["probability"] < 0.005:
        return f"at most {high}%"
    if row["probability"] >= 0.995:
        return f"at least {low}%"
    return f"{row['probability']:.0%} ({low} to {high})"

"""Odds as a bar chart."""

from nap_cli.engine.plain import Json
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.render.ruling import show_basis
from nap_cli.render.words import chance, shown


def show_odds(page: Page, report: Json) -> None:
    page.line(report["title"], STRONG)
    show_chances(page, report)
    show_basis(page, report)


def show_chances(page: Page, report: Json) -> None:
    for row in report["odds"]:
        page.entry(
            chance(row["p"], row["probability"]), shown(row["outcome"]), ACCENT, key_width=24
        )

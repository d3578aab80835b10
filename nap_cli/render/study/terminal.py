"""What the terminal tells of a study, beyond who wins."""

from nap_cli.records.dump import Json
from nap_cli.render.page import STRONG, Page
from nap_cli.render.study.tables import endings_table, even_lines, even_table, places_table
from nap_cli.render.sweeps import show_table

_MOST_PLACES = 4


def show_why(page: Page, study: Json) -> None:
    """How the games end, and the places whose holder says most about the winner."""
    page.line()
    show_table(page, endings_table(study, {}), keys=2)
    disputed = [place for place in study["places"] if place["taken"]["count"]]
    if disputed:
        page.line()
        show_table(page, places_table(disputed[:_MOST_PLACES], {}), keys=2)
    elif study["places"]:
        page.line("No objective changed hands in any game.", indent=2)
    page.line()


def show_even(page: Page, report: Json) -> None:
    show_table(page, even_table(report))
    for line in even_lines(report):
        page.line(line, STRONG, hang=2)

"""Each side's score, line by line, and how a game ended."""

from nap_cli.records.dump import Json
from nap_cli.render.page import BAD, GOOD, STRONG, WARNING, Page


def show_standing(page: Page, report: Json) -> None:
    for side in report["standing"]:
        page.line(side["name"], STRONG, indent=1)
        for line in side["lines"]:
            points = line["points"]
            key = "?" if points is None else f"{points:+}".replace("-", "−")
            page.entry(key, line["reason"], BAD if (points or 0) < 0 else GOOD)
        is_whole = all(line["points"] is not None for line in side["lines"])
        total = f"= {side['score']}".replace("-", "−")
        page.entry(total, "Score" if is_whole else "Score, as far as it is known", STRONG)
    if nations := report.get("nations_standing"):
        scores = ", ".join(f"{one['name']} {one['score']}".replace("-", "−") for one in nations)
        page.line(f"By nation: {scores}.", indent=1, hang=2)


def show_result(page: Page, report: Json) -> None:
    page.line(report["verdict"], STRONG, hang=2)
    show_standing(page, report)


def show_terms(page: Page, report: Json) -> None:
    page.line("Terms of victory", STRONG)
    for sentence in report["terms"]:
        page.line(sentence, indent=1, hang=2)


def show_contest(page: Page, report: Json) -> None:
    """The turn, who leads and what wins at once, with any warning."""
    if report.get("contest"):
        page.line(report["contest"], hang=2)
    for alert in report.get("alerts", ()):
        page.line(alert, WARNING, hang=2)

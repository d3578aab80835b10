"""A roll of a dice expression, die by die, and the list of a game's tables."""

from collections.abc import Sequence

from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis
from nap_cli.render.page import ACCENT, STRONG, Page

_MOST_DICE = 200


def show_roll(page: Page, report: Json) -> None:
    page.line(report["title"], STRONG, hang=2)
    if "odds" in report:
        from nap_cli.render.odds import show_chances

        show_chances(page, report)
    show_dice(page, report)
    show_basis(page, report)
    if report.get("dry_run"):
        page.line("Dry run: nothing saved")
    elif "entry" in report:
        page.verbatim(f"Journalled as #{report['entry']}; {report['game']} is unchanged")


def show_dice(page: Page, report: Json) -> None:
    """Dice that do not count are in brackets, so that they stand out without colour."""
    if report["total"] is None:
        return
    for number, total in enumerate(report.get("totals", ())):
        own = [die for die in report["dice"] if die["roll"] == number]
        page.entry(f"= {total}", " ".join(_faces(own)), STRONG)
    if "totals" in report:
        return
    width = min(max(map(len, ["= 0000", *report["terms"]])) + 2, 20)
    for index, term in enumerate(report["terms"]):
        dice = [die for die in report["dice"] if die["term"] == index]
        page.entry(term, " ".join(_faces(dice)) or "no dice", ACCENT, key_width=width)
    page.line(f"= {report['total']}", STRONG, indent=2)


def _faces(dice: list[Json]) -> list[str]:
    if dice and all("called" in die for die in dice):
        return list(dict.fromkeys(die["called"].replace("=", " ") for die in dice))
    faces = [_face(die) for die in dice[:_MOST_DICE]]
    if len(dice) > _MOST_DICE:
        faces.append(f"and {len(dice) - _MOST_DICE:,} more (--json lists them)")
    return faces


def _face(die: Json) -> str:
    face = f"{die['value']}{'!' if 'exploded' in die else ''}{'*' if die.get('success') else ''}"
    face = f"+{face}" if "compounded" in die else face
    face += f"→{die['counts_as']}" if "counts_as" in die else ""
    return face if die["kept"] else f"({face} {'rerolled' if 'rerolled' in die else 'dropped'})"


def show_tables(page: Page, tables: Sequence[Json]) -> None:
    if not tables:
        page.line("This game has no tables. Add one under tables, or name a CSV or YAML file.")
    for table in tables:
        parts = [f"{table['title']}, on {table['dice']}"]
        parts += [
            f"{key} {', '.join(table[key])}"
            for key in ("columns", "modifiers", "shifts")
            if key in table
        ]
        width = max(len(other["name"]) for other in tables) + 2
        page.entry(table["name"], "; ".join(parts), ACCENT, indent=0, key_width=width)

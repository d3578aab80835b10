"""A game's status, its log, and the rules."""

from collections.abc import Iterable, Sequence

from nap_cli.engine.modifiers import APPLY
from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis
from nap_cli.render.page import ACCENT, STRONG, WARNING, Page
from nap_cli.render.ruling import show_rule_text, show_ruling
from nap_cli.render.standing import show_standing, show_terms
from nap_cli.rulings.context import typed_in
from nap_cli.text.english import counted, listed


def show_status(page: Page, report: Json) -> None:
    page.line(report["title"] or "Untitled game", STRONG)
    for line in report["lines"]:
        page.line(line, hang=2)
    for table in report["tables"]:
        page.line()
        page.listing(table)
    if report.get("terms"):
        page.line()
        show_terms(page, report)
    if report.get("standing"):
        page.line()
        page.line("Standing", STRONG)
        show_standing(page, report)
    if report.get("verdict"):
        page.line(report["verdict"], STRONG, hang=2)
    if report.get("sheets_in"):
        page.line(report["sheets_in"], hang=2)
    show_basis(page, report)
    if report["due"]:
        page.line()
        page.line("Due next", STRONG)
        for command in report["due"]:
            page.verbatim(f"  {command}", ACCENT)


def remarks(entry: Json) -> list[str]:
    """Whatever about an entry an opponent would want pointed out."""
    asked = entry.get("request", {})
    flags = {
        "undone": entry.get("undone"),
        "forced": any(part.get("overruled") for part in (entry, *entry.get("rulings", ()))),
        "against the game's facts": entry.get("what_if"),
    }
    found = [remark for remark, holds in flags.items() if holds]
    if entry["kind"] == "undo" and entry.get("reveals"):
        found.append(f"took back {listed(entry['reveals'])}")
    found += [f"seed {entry['seed']}"] if "seed" in entry else ["a seed"] * entry.get("seeded", 0)
    found += [
        one if one.startswith(APPLY) else f"umpire {one}" for one in asked.get("modifiers", ())
    ]
    if asked.get("house_rules"):
        found.append("house rules from outside the game")
    if dice := entry.get("undone_dice"):
        fate = "reused" if dice["reused"] else f"replaced by {dice['replaced_by']}"
        found.append(f"dice of #{dice['entry']} {fate}")
    found += [f"note: {entry['note']}"] if entry.get("note") else []
    return found + [f"typed {kind}" for kind in typed_in(entry)]


def show_log(page: Page, entries: Iterable[Json], highest: int) -> None:
    if not highest:
        page.line("Nothing has been journalled yet.")
    for entry in entries:
        text = entry["summary"] + "".join(f" [{remark}]" for remark in remarks(entry))
        page.entry(f"#{entry['n']}", text, ACCENT, indent=0, key_width=len(str(highest)) + 3)
        if entry.get("rulings") and not entry["undone"]:
            from nap_cli.render.orders_given import show_machines_turn

            show_machines_turn(page, entry["rulings"], len(str(highest)) + 5)


def show_entry(page: Page, entry: Json) -> None:
    when = entry["time"].replace("T", " ").replace("Z", " UTC")
    when += "".join(f"  (typed {kind})" for kind in typed_in(entry))
    page.line(f"#{entry['n']}  {when}" + ("  (undone)" if entry["undone"] else ""), ACCENT)
    if entry.get("command"):
        page.line(f"$ {entry['command']}", hang=2)
    if "rulings" in entry:
        from nap_cli.render.orders_given import show_rulings

        show_rulings(page, entry, in_full=True)
        return
    show_ruling(page, {"title": entry["summary"]} | entry, entry.get("detail"))


def show_rule_list(page: Page, rules: Sequence[Json]) -> None:
    width = max(len(rule["id"]) for rule in rules) + 2
    for rule in rules:
        page.entry(rule["id"], rule["title"], ACCENT, indent=0, key_width=width)


def show_rule_and_others(page: Page, rules: Sequence[Json]) -> None:
    show_rule(page, rules[0])
    if rules[1:]:
        page.line(f"See also: {', '.join(rule['id'] for rule in rules[1:])}", hang=2)


def show_rule(page: Page, rule: Json) -> None:
    from nap_cli.documents.emit import inline

    page.line(f"{rule['id']}: {rule['title']}", STRONG)
    show_rule_text(page, rule)
    if rule["doctrine"]:
        page.line(f"Doctrine: {rule['doctrine']}", indent=2, hang=2)
    if rule["numbers"]:
        page.line("Numbers", STRONG)
    for key, value in rule["numbers"].items():
        page.line(f"{key}: {inline(value)}", indent=2, hang=2)
    for mark in rule["stand_ins"]:
        page.line(f"Stand-in: {mark['label']} ({mark['path']})", WARNING, hang=2)
    for path in rule["house_rules"]:
        page.line(f"House rule: {path}", WARNING, hang=2)
    if rule["example"]:
        page.line("Example", STRONG)
        page.verbatim(f"  {rule['example']}", ACCENT)


def show_replay(page: Page, report: Json) -> None:
    for entry in report["differences"]:
        page.line(f"#{entry['entry']}  {entry['summary']}", STRONG, hang=2)
        for difference in entry["differences"]:
            page.line(difference, WARNING, indent=2, hang=2)
    for entry in report["corrected"]:
        page.line(f"#{entry['entry']}  {entry['summary']}", STRONG, hang=2)
        for sentence in entry["corrections"]:
            page.line(f"The rule has been corrected since. {sentence}", indent=2, hang=2)
    differing = len(report["differences"])
    verdict = (
        f"{differing} {'differs' if differing == 1 else 'differ'}" if differing else "all agree"
    )
    if report["corrected"] and not differing:
        verdict = "all agree, but for the corrected rules"
    page.line(f"Replayed {counted(report['rulings'], 'ruling')}: {verdict}.")
    if report["edited_since"]:
        page.line("The game has been edited by hand since the last entry.")

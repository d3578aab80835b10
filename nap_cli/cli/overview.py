"""Help: for nap, for a ruleset, and for one command or procedure."""

import sys

from nap_cli.cli.command_line import VALUED, Called, command_names
from nap_cli.errors import UsageError
from nap_cli.gamefile.in_force import NO_CLUB, clubs_rules
from nap_cli.games import procedure_rules, rulesets_in_order
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.rulebook.catalog import CLUB, rules_file

COMMAND_GROUPS = {
    "Game": ("new", "status", "check", "get", "set", "add", "remove", "view", "import", "export"),
    "Play": ("play", "orders", "dispatch", "advise", "map", "route"),
    "Journal": ("log", "undo", "redo", "replay"),
    "Dice": ("roll", "odds", "simulate", "table"),
}
_KEY_WIDTH = 12
_FLAG_WIDTH = 26


def command_groups() -> dict[str, tuple[str, ...]]:
    grouped = {name for names in COMMAND_GROUPS.values() for name in names}
    return COMMAND_GROUPS | {"More": tuple(n for n in command_names() if n not in grouped)}


def show_overview(ruleset_name: str | None, options: list[str]) -> int:
    known = VALUED | {"--help", "--no-game", "--json"}
    if unknown := [word for word in options if word.startswith("--") and word not in known]:
        raise UsageError(f"No such option here: {unknown[0]}. See nap --help.")
    page = Page(sys.stdout)
    if ruleset_name:
        _show_ruleset(page, ruleset_name, options)
        return 0
    page.line("nap COMMAND: an umpire, opponent and dice oracle for wargames", STRONG)
    for group, names in command_groups().items():
        page.entry(group, " ".join(names), key_width=_KEY_WIDTH, style=ACCENT)
    page.line("nap RULESET PROCEDURE [NAMES] [FLAGS]", STRONG)
    for name in rulesets_in_order():
        room = page.width - _KEY_WIDTH - 2
        page.entry(name, _as_many_as_fit(name, room), ACCENT, key_width=_KEY_WIDTH)
    page.entry(CLUB, "your own procedures: nap new --rules club", ACCENT, key_width=_KEY_WIDTH)
    page.line("Try: nap new ulm-1805; nap status. Add --help to anything.")
    return 0


def _as_many_as_fit(name: str, room: int) -> str:
    keys = [rule.id.partition(".")[2] for rule in procedure_rules(name)]
    for shown in range(len(keys), 0, -1):
        text = " ".join(keys[:shown]) + (f" +{len(keys) - shown} more" if keys[shown:] else "")
        if len(text) <= room:
            return text
    return f"{len(keys)} procedures"


def _show_ruleset(page: Page, name: str, options: list[str]) -> None:
    from nap_cli.cli.options import rules_named

    rules = clubs_rules(rules_named(options)) if name == CLUB else list(procedure_rules(name))
    if not rules:
        page.line(NO_CLUB)
        return
    page.line(f"nap {name} PROCEDURE: {rules_file(name).title}", STRONG, hang=2)
    titles = {rule.id.partition(".")[2]: rule.title for rule in rules}
    for key, title in titles.items():
        page.entry(key, title, ACCENT, key_width=max(map(len, titles)) + 2)
    page.line(f"nap {name} PROCEDURE --help has its flags and an example.")


def show_help(called: Called) -> int:
    from nap_cli.cli.command_info import describe

    page, about = Page(sys.stdout), describe(called)
    page.line(f"Usage: {about.usage}", STRONG, hang=4)
    page.line(" ".join([about.summary, *about.paragraphs]))
    if about.examples:
        page.line("Example", STRONG)
    for example in about.examples:
        page.verbatim(f"  {example}", ACCENT)
    for heading, flags in about.sections.items():
        if flags:
            page.line(heading, STRONG)
        width = min(max((len(str(flag)) for flag in flags), default=0) + 2, _FLAG_WIDTH)
        for flag in flags:
            if len(str(flag)) + 2 > width:
                page.line(str(flag), ACCENT, indent=2, hang=2)
                page.entry("", flag.help, key_width=width)
            else:
                page.entry(str(flag), flag.help, ACCENT, key_width=width)
    return 0

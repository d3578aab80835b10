"""What `nap` alone, and a ruleset's name alone, print."""

import sys

from nap_cli.cli.dispatch import VALUED, command_module, command_names
from nap_cli.engine.rulesets import ruleset, ruleset_names
from nap_cli.errors import UsageError
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.rules import procedure_rules


def show_overview(ruleset_name: str | None, options: list[str]) -> int:
    known = VALUED | {"-h", "--help", "--no-game", "--json"}
    if unknown := [word for word in options if word.startswith("--") and word not in known]:
        raise UsageError(f"No such option here: {unknown[0]}. See nap --help.")
    page = Page(sys.stdout)
    if ruleset_name:
        page.line(f"nap {ruleset_name} PROCEDURE: {ruleset(ruleset_name).title}", STRONG)
        for rule in procedure_rules(ruleset_name):
            page.entry(rule.id.partition(".")[2], rule.title, ACCENT, key_width=20)
        return 0
    page.line("nap COMMAND, or nap RULESET PROCEDURE [NAMES] [FLAGS]", STRONG)
    for name in command_names():
        page.entry(name, command_module(name).command.__doc__.split("\n")[0], ACCENT, key_width=12)
    for name in ruleset_names():
        page.entry(name, ruleset(name).title, ACCENT, key_width=12)
    return 0

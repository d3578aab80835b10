"""The shipped `rulesets/*.yaml`: each rule's text, rulings, numbers and stand-ins."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from nap_cli.documents.read.parser import Document, parse
from nap_cli.documents.read.text import read_text
from nap_cli.rulebook.plug_ins import entry_points, plug_in, rules_path
from nap_cli.rulebook.rule import Rule

# The ruleset whose rules are not shipped, but written in the house rules.
CLUB = "club"


class RulesFile(NamedTuple):
    name: str
    title: str
    rules: Mapping[str, Rule]
    document: Document


def shipped(folder: str) -> Path:
    """A data folder: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


@cache
def own_rulesets() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in shipped("rulesets").glob("*.yaml")))


def is_ruleset(name: str) -> bool:
    """Plug-ins are looked for only when nap has no ruleset of that name."""
    return name in own_rulesets() or name == CLUB or plug_in(name) is not None


@cache
def ruleset_names() -> tuple[str, ...]:
    """nap's own, and then every plug-in that works."""
    added = sorted(name for name in entry_points() if name not in own_rulesets() and plug_in(name))
    return *own_rulesets(), *added


@cache
def rules_file(name: str) -> RulesFile:
    if name == CLUB:
        return RulesFile(name, "A club's own procedures", {}, parse("", name))
    if name not in own_rulesets() and (package := plug_in(name)):
        return _rules_in(name, rules_path(package), f"{package.__name__}/rules.yaml")
    return _rules_in(name, shipped("rulesets") / f"{name}.yaml", f"rulesets/{name}.yaml")


def _rules_in(name: str, path: Path, source: str) -> RulesFile:
    document = parse(read_text(path), source)
    data = cast(dict[str, Any], document.data)
    rules = {key: Rule(f"{name}.{key}", **entry) for key, entry in data["rules"].items()}
    return RulesFile(name, data["title"], rules, document)


def rule(rule_id: str) -> Rule:
    name, _, key = rule_id.partition(".")
    return Rule(rule_id, key, "") if name == CLUB else rules_file(name).rules[key]

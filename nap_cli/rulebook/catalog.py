"""The shipped `rulesets/*.yaml`: each rule's text, rulings, numbers and stand-ins."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from nap_cli.documents.read.parser import Document, parse
from nap_cli.records.annotations import EMPTY


class Rule(NamedTuple):
    id: str
    title: str
    text: str
    example: str = ""  # a rule that has one is a procedure
    module: str = ""  # where its code is, if not in a module of its own name
    rulings: tuple[str, ...] = ()
    doctrine: str = ""
    numbers: Mapping[str, Any] = EMPTY
    stand_ins: Mapping[str, str] = EMPTY
    corrected: str = ""  # what an earlier release ruled wrongly, for replay to say
    corrected_in: str = ""  # the first version of nap that rules it rightly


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
def ruleset_names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in shipped("rulesets").glob("*.yaml")))


@cache
def rules_file(name: str) -> RulesFile:
    text = (shipped("rulesets") / f"{name}.yaml").read_text(encoding="utf-8")
    document = parse(text, f"rulesets/{name}.yaml")
    data = cast(dict[str, Any], document.data)
    rules = {key: Rule(f"{name}.{key}", **entry) for key, entry in data["rules"].items()}
    return RulesFile(name, data["title"], rules, document)


def rule(rule_id: str) -> Rule:
    name, _, key = rule_id.partition(".")
    return rules_file(name).rules[key]

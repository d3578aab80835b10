"""A package for each ruleset, and the way from a procedure's id to its module."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from nap_cli.engine.procedure import Procedure
from nap_cli.engine.rulesets import Rule, ruleset, ruleset_names
from nap_cli.engine.words import listed, nearest, quoted, slug, suggestion
from nap_cli.errors import UsageError

# Scripts depend on these names working without their ruleset, so the list only grows.
BARE_NAMES = {
    "avoid-battle": "campaign.avoid-battle",
    "initiative": "campaign.initiative",
    "combat-cards": "corps.combat-cards",
    "colonial-trade": "economy.colonial-trade",
    "production": "economy.production",
}

_SHARED_WORLDS = {"economy": "campaign", "land": "campaign", "naval": "campaign"}


def world_of(ruleset_name: str) -> str:
    """The module of `nap_cli.game` that holds the state this ruleset plays on."""
    return _SHARED_WORLDS.get(ruleset_name, ruleset_name)


@cache
def optional_module(ruleset_name: str, name: str) -> ModuleType | None:
    """A ruleset's `status`, `check` or `view`, if it has one."""
    path = f"{__name__}.{ruleset_name}.{name}"
    return import_module(path) if find_spec(path) else None


def procedure_rules(*names: str) -> Iterator[Rule]:
    """The rules that are procedures, in these rulesets or in all. Imports none of their code."""
    for name in names or ruleset_names():
        yield from (rule for rule in ruleset(name).rules.values() if rule.example)


@cache
def procedure(name: str) -> Procedure[Any, Any]:
    """The procedure `ruleset.name`, or one of the bare names."""
    wanted = slug(name.strip().replace(" ", ".", "." not in name))
    wanted = BARE_NAMES.get(wanted, wanted)
    ruleset_name, _, key = wanted.partition(".")
    rule = ruleset(ruleset_name).rules.get(key) if ruleset_name in ruleset_names() else None
    if rule is None or not rule.example:
        raise UsageError(f"There is no procedure {quoted(name)}.{procedure_hint(wanted)}")
    module = import_module(f"{__name__}.{ruleset_name}.{rule.module or key.replace('-', '_')}")
    found = (item for item in vars(module).values() if isinstance(item, Procedure))
    return next(item for item in found if item.id == rule.id)


def procedure_hint(word: str) -> str:
    ruleset_name, dot, key = word.rpartition(".")
    if dot and ruleset_name in ruleset_names():
        keys = [rule.id.partition(".")[2] for rule in procedure_rules(ruleset_name)]
        if nearest(key, keys) or not _named(key):
            return suggestion(key, keys)
    keys = [rule.id.partition(".")[2] for rule in procedure_rules()]
    close = _named(nearest(key, keys) or "")
    return f" Did you mean {listed(close, 'or')}?" if close else ""


def _named(key: str) -> list[str]:
    return [rule.id.replace(".", " ") for rule in procedure_rules() if rule.id.endswith(f".{key}")]

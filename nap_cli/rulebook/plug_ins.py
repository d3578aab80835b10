"""Rulesets that are packages of their own, found through the entry points of `nap.rulesets`."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from nap_cli.documents.read.parser import parse
from nap_cli.documents.read.text import read_text
from nap_cli.rulebook.rule import Rule
from nap_cli.text.matching import slug

GROUP = "nap.rulesets"


@cache
def entry_points() -> dict[str, str]:
    """The package of each installed plug-in, by its ruleset's name. None of them is imported."""
    from importlib import metadata

    return {point.name: point.module for point in metadata.entry_points(group=GROUP)}


def rules_path(package: ModuleType) -> Path:
    return Path(package.__path__[0]) / "rules.yaml"


@cache
def plug_in(name: str) -> ModuleType | None:
    """Its package, with all its parts tried. A broken one gets a warning, and is left out."""
    if name not in entry_points():
        return None
    try:
        package = import_module(entry_points()[name])
        _check_plug_in(name, package)
    except (Exception, SystemExit) as fault:
        cause = ascii(fault)[:200]
        print(f"Warning: the plug-in {name!a} is broken, and is left out: {cause}", file=sys.stderr)
        return None
    return package


def _check_plug_in(name: str, package: ModuleType) -> None:
    import pkgutil

    manifest = package.RULESET
    if manifest.name != name or name != slug(name) or "." in name:
        raise ValueError("its entry point and its RULESET need one name, in lower case")
    for part in manifest:
        if hasattr(type(part), "value") and part.value is None:  # asking imports a lazy part
            raise ValueError(f"{part.name} is None")
    ids = {
        getattr(item, "id", None)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        if ".procedures." in found.name
        for item in vars(import_module(found.name)).values()
    }
    data: Any = parse(read_text(rules_path(package)), "rules.yaml").data
    for key, entry in data["rules"].items():
        if not {"title", "text"} <= entry.keys() <= set(Rule._fields[1:]) or "title" not in data:
            raise ValueError(f"rules.yaml: {key} needs a title and a text, and has only known keys")
        if "example" in entry and f"{name}.{key}" not in ids:
            raise ValueError(f"no module in procedures has {name}.{key}")

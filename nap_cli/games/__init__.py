"""One folder for each game. This module finds a ruleset's manifest and its procedures."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from nap_cli.documents.read.text import read_text
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.ruleset import GameType, Ruleset
from nap_cli.errors import UsageError
from nap_cli.rulebook.catalog import CLUB, is_ruleset, own_rulesets, rules_file, ruleset_names
from nap_cli.rulebook.plug_ins import plug_in
from nap_cli.rulebook.rule import Rule
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import nearest, slug, suggestion

# Scripts depend on these names working without their ruleset, so the list only grows.
BARE_NAMES = {
    "avoid-battle": "campaign.avoid-battle",
    "initiative": "campaign.initiative",
    "combat-cards": "corps.combat-cards",
    "colonial-trade": "economy.colonial-trade",
    "production": "economy.production",
}


@cache
def manifest(name: str) -> Ruleset:
    """The manifest of a ruleset, whose folder is here or inside the game that it extends."""
    if name == CLUB:
        return cast(Ruleset, import_module("nap_cli.club").RULESET)
    if name not in own_rulesets() and (added := plug_in(name)):
        return cast(Ruleset, added.RULESET)
    games = Path(__file__).parent
    nested = games.glob(f"*/{name}/__init__.py")
    folder = games / name if (games / name).is_dir() else next(nested).parent
    package = ".".join([__name__, *folder.relative_to(games).parts])
    return cast(Ruleset, import_module(package).RULESET)


@cache
def base_of(name: str) -> str:
    """The ruleset that owns the state this one plays on: itself, unless it extends another."""
    return manifest(name).extends or name


def game_type(name: str) -> GameType:
    """The kind of game that a ruleset plays on."""
    state = manifest(base_of(name)).state
    assert state, f"{name} declares neither a state nor a ruleset that it extends"
    return state.value


def blank_game(name: str) -> str:
    """The text of an empty game for a ruleset."""
    folder = import_module(manifest(base_of(name)).package).__path__[0]
    return read_text(Path(folder) / "blank.yaml").replace("\r\n", "\n")


def rulesets_in_order() -> list[str]:
    """As help lists them: a game of several rulesets first, and then the rest by name."""
    extensions = [name for name in ruleset_names() if manifest(name).extends]
    return list(dict.fromkeys([*map(base_of, extensions), *extensions, *ruleset_names()]))


def procedure_rules(*names: str) -> Iterator[Rule]:
    """The rules that are procedures, in these rulesets or in all. Imports none of their code."""
    for name in names or ruleset_names():
        yield from (rule for rule in rules_file(name).rules.values() if rule.example)


@cache
def procedure(name: str) -> Procedure[Any, Any]:
    """The procedure `ruleset.name`, or one of the bare names."""
    wanted = slug(name.strip().replace(" ", ".", "." not in name))
    wanted = BARE_NAMES.get(wanted, wanted)
    ruleset_name, _, key = wanted.partition(".")
    rule = rules_file(ruleset_name).rules.get(key) if is_ruleset(ruleset_name) else None
    if rule is None or not rule.example:
        raise UsageError(f"There is no procedure {quoted(name)}.{procedure_hint(wanted)}")
    module_name = rule.module or key.replace("-", "_")
    module = import_module(f"{manifest(ruleset_name).package}.procedures.{module_name}")
    found = (item for item in vars(module).values() if isinstance(item, Procedure))
    return next(item for item in found if item.id == rule.id)


def in_rulesets(name: str, rulesets: Iterable[str]) -> str | None:
    """The id of the procedure with this bare name, if it is one of these rulesets'."""
    having = [rule.id for rule in procedure_rules(*rulesets) if rule.id.endswith(f".{slug(name)}")]
    if having[1:]:
        spelt = listed((rule_id.replace(".", " ") for rule_id in having), "or")
        raise UsageError(f"This game has more than one {quoted(name)}. Say {spelt}.")
    return having[0] if having else None


def procedure_hint(word: str) -> str:
    ruleset_name, dot, key = word.rpartition(".")
    if dot and is_ruleset(ruleset_name):
        keys = [rule.id.partition(".")[2] for rule in procedure_rules(ruleset_name)]
        if nearest(key, keys) or not _commands_ending_in(key):
            return suggestion(key, keys)
    keys = [rule.id.partition(".")[2] for rule in procedure_rules()]
    close = _commands_ending_in(nearest(key, keys) or "")
    return f" Did you mean {listed(close, 'or')}?" if close else ""


def _commands_ending_in(key: str) -> list[str]:
    return [rule.id.replace(".", " ") for rule in procedure_rules() if rule.id.endswith(f".{key}")]

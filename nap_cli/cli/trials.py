"""Tries house rules on every procedure that they touch, so that they fail at home."""

import json
import shlex
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from contextvars import copy_context
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nap_cli.cli.dispatch import dispatch
from nap_cli.cli.options import on_trial
from nap_cli.engine.procedure import Procedure
from nap_cli.errors import FactError, FileError, NapError
from nap_cli.gamefile.in_force import is_clubs
from nap_cli.games import base_of, procedure, procedure_rules
from nap_cli.records.annotations import flag_for, leaves_of
from nap_cli.records.dump import Json
from nap_cli.records.house_words import Grows, added_words
from nap_cli.rulebook.catalog import ruleset_names
from nap_cli.rulebook.house_rules import CLUB_PARTS, MODIFIERS, TABLES, HouseRule
from nap_cli.rulebook.rule import Rule
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed

_SEEDS = ("1", "2", "3")


def try_house_rules(rules: Rulebook) -> list[str]:
    """Runs each procedure's own example under them. Raises on any fault, and gives warnings."""
    touched = {own.rule for own in rules.house_rules} - {TABLES, MODIFIERS, *CLUB_PARTS}
    touched |= {name for name in rules.modified if not is_clubs(name)}
    games = {base_of(rule_id.partition(".")[0]) for rule_id in touched}
    family = [name for name in ruleset_names() if base_of(name) in games] if games else []
    faults, warnings = dict[str, None](), list[str]()
    with TemporaryDirectory() as folder:
        for rule in procedure_rules(*family) if family else ():
            try:
                reports = list(_tried(rule, rules, Path(folder) / f"{rule.id}.yaml"))
            except FileError as error:
                faults[str(error)] = None
                continue
            marked = {mark["path"] for report in reports for mark in report["house_rules"]}
            warnings += [
                f"{own.mark.path} changed nothing in a trial: {rule.id} may take no modifier."
                for own in rules.named_modifiers(rule.id, procedure(rule.id).facts)
                if reports and own.mark.path not in marked
            ]
    if faults:
        raise FileError("\n".join(faults))
    return warnings


def _tried(rule: Rule, rules: Rulebook, path: Path) -> Iterator[Json]:
    *setup, example = (shlex.split(command)[1:] for command in rule.example.split(" && "))
    where = ["-g", str(path)] if setup else ["--no-game"]
    found = procedure(rule.id)
    applied = [f"--apply={own.name}" for own in rules.named_modifiers(rule.id, found.facts)]
    tries = [["--seed", seed] for seed in _SEEDS] + [
        [word, "--seed=1"] for word in _new_words(found, rules)
    ]
    for command in setup:
        _run([*command, *where], ())
    for more in tries:
        try:
            report = _run([*example, *where, *applied, *more, "--dry-run"], rules.house_rules)
        except FactError as error:
            own = [one for one in rules.house_rules if one.rule in str(error)] or rules.house_rules
            paths = listed(one.full_path for one in own[:5])
            raise FileError(f"{own[0].place}: {rule.id} fails with {paths}: {error}") from None
        if report and "house_rules" in report:
            yield report


def _new_words(found: Procedure[Any, Any], rules: Rulebook) -> Iterator[str]:
    """A flag for each word that the house rules add to one of the procedure's facts."""
    for path, fact in leaves_of(found.facts).items():
        for word in added_words(fact.shape.note(Grows), rules.words):
            yield f"{flag_for(path)}={word}"


def _run(arguments: list[str], house_rules: Sequence[HouseRule]) -> Json | None:
    """A command's report, or None if the rules refuse it. Other faults are raised."""

    def quietly() -> Json | None:
        on_trial.set(house_rules)
        with redirect_stdout(StringIO()) as out:
            try:
                dispatch([*arguments, "--json"])
            except (FileError, FactError):
                raise
            except NapError:
                return None
        return dict(json.loads(out.getvalue()))

    return copy_context().run(quietly)

"""The deep checks of `nap check`, too slow to make before every ruling."""

import pkgutil
from importlib import import_module

from nap_cli.errors import FileError, Refusal, UsageError
from nap_cli.gamefile.in_force import procedure_in
from nap_cli.gamefile.load import Game, InvalidGame
from nap_cli.games import base_of, manifest
from nap_cli.records.load import Problem
from nap_cli.rulebook.house_rules import CLUB_PARTS, MODIFIERS, TABLES
from nap_cli.rulebook.rulebook import Numbers, Rulebook


def numbers_classes(ruleset: str) -> list[type[Numbers]]:
    """Every class that reads the numbers of a ruleset's rules."""
    package, classes = import_module(manifest(ruleset).package), dict[type[Numbers], None]()
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        for item in vars(import_module(found.name)).values():
            if isinstance(item, type) and getattr(item, "RULE", "").startswith(f"{ruleset}."):
                classes[item] = None
    return list(classes)


def check_house_rules(rules: Rulebook) -> None:
    if faults := house_rule_faults(rules):
        raise FileError("\n".join(faults))


def house_rule_faults(rules: Rulebook) -> list[str]:
    changed = {own.rule for own in rules.house_rules} - {TABLES, MODIFIERS, *CLUB_PARTS}
    faults = []
    for name in sorted(rules.modified):
        try:
            rules.named_modifiers(name, procedure_in(rules, name).facts)
        except FileError as error:
            faults.append(str(error))
        except UsageError as error:  # a club's procedures are not known as its modifiers are read
            own = next(own for own in rules.changes_to(MODIFIERS) if own.path[0] == name)
            faults.append(f"{own.place}: {error}")
    for ruleset in sorted({rule_id.partition(".")[0] for rule_id in changed}):
        for cls in numbers_classes(ruleset):
            try:
                if cls.RULE in changed:
                    rules[cls]
            except FileError as error:
                faults.append(str(error))
    return list(dict.fromkeys(faults))


def check_game(game: Game) -> None:
    """House rules, and whatever a ruleset's own `check` module looks for."""
    check_house_rules(game.rules)
    if problems := faults_of(game):
        raise InvalidGame(game.document, problems)


def faults_of(game: Game) -> list[Problem]:
    """What is wrong with its tables, and what its rulesets find."""
    problems: list[Problem] = []
    if game.rules.tables:
        from nap_cli.charts.lookup import table_problems

        problems += table_problems(game.rules)
    for ruleset in game.rulesets:
        if check := manifest(ruleset).check:
            problems += check.value(game.states[base_of(ruleset)], game.rules)
    return problems


def warnings_for(game: Game) -> list[str]:
    """Whatever in a valid game cannot work."""
    found: list[str] = []
    for ruleset in dict.fromkeys([*game.states, *game.rulesets]):
        declared, state = manifest(ruleset), game.states[base_of(ruleset)]
        if declared.warnings:
            found += declared.warnings.value(state, game.rules)
        if declared.play and not declared.extends and state.victory:
            found += declared.play.value.warnings(state, game.rules)
    return list(dict.fromkeys(found))


def why_unplayable(game: Game) -> list[str]:
    """What a game with terms of victory still lacks, before nap can lead it."""
    from nap_cli.gamefile.led import position_of, whole_game

    try:
        if whole_game(game):
            position_of(game, whole=True)
    except Refusal as refusal:
        return [str(refusal)]
    return []

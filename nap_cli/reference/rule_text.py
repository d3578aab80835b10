"""The rules as reports: text, rulings, numbers and stand-ins."""

import json
from typing import Literal, get_args, get_origin

from nap_cli.errors import UsageError
from nap_cli.gamefile.in_force import NO_CLUB, clubs_rules, is_clubs, procedure_in
from nap_cli.games import BARE_NAMES, procedure_hint
from nap_cli.records.annotations import leaves_of
from nap_cli.records.dump import Json
from nap_cli.rulebook.catalog import CLUB, rules_file, ruleset_names
from nap_cli.rulebook.rule import Rule
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug


def all_rules() -> list[Rule]:
    return [rule for name in ruleset_names() for rule in rules_file(name).rules.values()]


def described(rule: Rule, rules: Rulebook) -> Json:
    stand_ins = (rule.stand_ins if is_clubs(rule.id) else rules.stand_ins(rule.id)).items()
    return {
        "id": rule.id,
        "title": rule.title,
        "text": rule.text.strip(),
        "rulings": list(rule.rulings),
        "doctrine": rule.doctrine.strip() or None,
        "example": rule.example or None,
        "numbers": dict(rules.numbers(rule.id)),
        "stand_ins": [{"path": f"{rule.id}.{path}", "label": label} for path, label in stand_ins],
        "house_rules": [own.full_path for own in rules.changes_to(rule.id)],
    }


def look_up(words: list[str], rules: Rulebook = PRINTED) -> list[Rule]:
    """All rules, those of a ruleset, one by its id or name, or those that mention the words."""
    wanted = slug(".".join(words))
    wanted = BARE_NAMES.get(wanted, wanted)
    if wanted == CLUB and not rules.has_club:
        raise UsageError(NO_CLUB)
    if wanted == CLUB:
        return clubs_rules(rules)
    if wanted in ruleset_names():
        return list(rules_file(wanted).rules.values())
    every = [*all_rules(), *clubs_rules(rules)]
    if exact := [rule for rule in every if rule.id == wanted]:
        return exact
    named = [rule for rule in every if rule.id.endswith("." + slug(" ".join(words)))]
    mentions = [
        rule
        for rule in every
        if rule not in named and all(slug(word) in _searched(rule, rules) for word in words)
    ]
    if not named and not mentions:
        raise UsageError(f"No rule mentions {quoted(' '.join(words))}.{procedure_hint(wanted)}")
    return named + mentions


def _searched(rule: Rule, rules: Rulebook) -> str:
    """Its words, its numbers, and its facts with their help and their values."""
    words = [rule.id, rule.title, rule.text, rule.doctrine, *rule.rulings]
    words.append(json.dumps(dict(PRINTED.numbers(rule.id)), ensure_ascii=False))
    for path, fact in leaves_of(procedure_in(rules, rule.id).facts).items() if rule.example else ():
        values = get_args(fact.shape.base) if get_origin(fact.shape.base) is Literal else ()
        words += [path, fact.help, *map(str, values)]
    return slug(" ".join(words))

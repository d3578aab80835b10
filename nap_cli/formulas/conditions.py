"""A `when`: a formula, or a mapping of names to the values that they must have."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from nap_cli.formulas.formula import Formula, Scope, formula, test_fault, word_fault
from nap_cli.formulas.kinds import FLAG, Kind
from nap_cli.formulas.syntax import BadFormula
from nap_cli.formulas.values import Values, among, truth
from nap_cli.records.scalars import exact_number, text, yes_or_no
from nap_cli.text.english import quoted


def condition(written: object, scope: Scope) -> Formula:
    """Raises BadFormula."""
    if isinstance(written, Mapping):
        return _all_of(written, scope)
    if isinstance(written, list) or written is None:
        raise BadFormula("Write one test here. Join several with and, or with or.")
    found = formula(written, scope)
    if fault := test_fault(str(written), found.kind):
        raise BadFormula(fault)
    if not found.kind.many and found.kind.flag:
        return found
    test = found.value
    return Formula(lambda values: truth(test(values)), FLAG, found.reads)


def _all_of(written: Mapping[str, Any], scope: Scope) -> Formula:
    tests, faults = [], list[str]()
    for name, wanted in written.items():
        try:
            if wanted is None:
                raise BadFormula(f"Leave out the braces around {quoted(name)}, or give it a value.")
            found = formula(name.replace("-", "_"), scope)
            choices = wanted if isinstance(wanted, list) else [wanted]
            tests.append((found, tuple(value_for(one, name, found.kind) for one in choices)))
        except BadFormula as bad:
            faults += bad.args
    if faults:
        raise BadFormula(*faults)

    def holds(values: Values) -> bool:
        """A list matches if any of its items does."""
        for found, choices in tests:
            value = found.value(values)
            if not any(among(one, choices) for one in (value if type(value) is tuple else [value])):
                return False
        return True

    return Formula(holds, FLAG, frozenset(key for found, _ in tests for key in found.reads))


def value_for(written: object, name: str, kind: Kind) -> object:
    """A value written as plain data, as the number, flag or word that `name` could equal."""
    if isinstance(written, Mapping | list):
        raise BadFormula(f"Give {name} a value or a list of values, or else write a formula.")
    if kind.flag or isinstance(written, bool) > kind.is_word:
        with suppress(ValueError):
            return yes_or_no(written)
    if kind.number:
        with suppress(ValueError):
            return exact_number(written)
    word = "" if written is None else text(written)
    if fault := word_fault(word, name, kind):
        if band := re.fullmatch(r"(\d+) ?(?:[-–]|\.\.|to) ?(\d+)", word):
            test = f"{band[1]} <= {name} <= {band[2]}"
            raise BadFormula(f"{fault} Write a range as a formula: when: {test}.")
        is_test = word[:1] in ("<", ">", "=", "!") or word.endswith("+")
        raise BadFormula(fault + f" Write a test as a formula: when: {name} >= 2." * is_test)
    return word

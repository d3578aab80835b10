"""A title, label or sentence with `{formula}` in it."""

import re

from nap_cli.formulas.formula import Formula, Scope, constant, formula
from nap_cli.formulas.kinds import TEXT
from nap_cli.formulas.syntax import BadFormula
from nap_cli.formulas.values import Values, shown

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_LONGEST = 10_000


def sentence(text: str, scope: Scope) -> Formula:
    """It starts with a capital. A brace that is doubled stands for itself. Raises BadFormula."""
    parts, faults = list[Formula](), list[str]()
    for found in _BRACES.finditer(text):
        try:
            if found[0] in ("{", "}"):
                raise BadFormula(f"A {found[0]} has no partner. Write a name like {{firer}}.")
            parts.append(constant(found[0][0]) if found[1] is None else formula(found[1], scope))
        except BadFormula as bad:
            faults += bad.args
    if faults:
        raise BadFormula(*faults)
    if not parts:
        return constant(capital(text.strip()))
    template = "%s".join(plain.replace("%", "%%") for plain in _BRACES.split(text.strip())[::2])
    pieces = [part.value for part in parts]

    def value(values: Values) -> str:
        told = template % tuple([shown(piece(values)) for piece in pieces])
        return told[:1].upper() + told[1:_LONGEST]

    return Formula(value, TEXT, frozenset(key for part in parts for key in part.reads))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]

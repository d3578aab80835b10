"""A formula, checked against the names that it may use and made into a function of their values.

`_Compiler.ALLOWED` is the whole language. Any other part of Python's syntax is refused.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from nap_cli.formulas import values as v
from nap_cli.formulas.kinds import FLAG, NUMBER, UNKNOWN, Kind, either
from nap_cli.formulas.syntax import BadFormula, parsed
from nap_cli.formulas.values import Unworkable, Values, name_key
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like, nearest, suggestion

_DEEPEST = 100
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_TRUTHS = {"true": True, "false": False}
_ADVICE = {
    "round": "Round down with floor(x), up with ceil(x), or to the nearest with floor(x + 1/2).",
    "count": "Count with sum(roll.dice == 6), or len(attackers).",
    "any": "For any of a list, write sum(...) > 0.",
    "all": "For all of a list, write min(...).",
    **dict.fromkeys(("yes", "on"), "Write true."),
    **dict.fromkeys(("no", "off"), "Write false."),
}


class Name(NamedTuple):
    key: str  # where its value is kept
    kind: Kind
    unset: object = 0  # its value until a step gives it one


class Scope:
    """The names that a formula may use, by their keys. `volley.dice` is a name of its own."""

    def __init__(self, names: Mapping[str, Name]) -> None:
        self.names = dict(names)
        self.later: set[str] = set()  # those that a step further down gives
        self.lacking: set[tuple[str, str]] = set()  # each section and field that was not found


class Formula(NamedTuple):
    value: Callable[[Values], Any]
    kind: Kind
    reads: frozenset[str] = frozenset()
    written: tuple[Any, ...] = ()  # the numbers and words that stand in it as its own result


FAULTY = Formula(lambda values: 0, UNKNOWN)


def constant(value: Any) -> Formula:
    kind = Kind(words=(value,)) if type(value) is str else FLAG if type(value) is bool else NUMBER
    return Formula(lambda values: value, kind, written=(value,))


def formula(written: object, scope: Scope) -> Formula:
    """From text, or from a number or truth value, which stands for itself. Raises BadFormula."""
    if isinstance(written, bool):
        return constant(written)
    if isinstance(written, int | float):
        return constant(_exact(repr(written)))
    try:
        tree, source = parsed(str(written))
    except BadFormula:
        spaced = (name for name in scope.names if "_" in name)
        if name := next((n for n in spaced if n.replace("_", " ") in str(written).lower()), None):
            raise BadFormula(f"In a formula a name has no spaces. Write {name}.") from None
        raise
    compiler = _Compiler(scope, source)
    found = compiler.compiled(tree)
    if compiler.faults:
        raise BadFormula(*dict.fromkeys(compiler.faults))
    return found._replace(reads=frozenset(compiler.reads))


def number_fault(text: str, kind: Kind) -> str | None:
    """Why this cannot be used as a number, if it cannot."""
    if kind.unknown or (kind.number and not kind.many):
        return None
    hint = " Add it up with sum(...)." if kind.many and kind.number else ""
    if fields := [key for key, field in kind.fields.items() if field.number]:
        hint = f" Name one of its fields, such as {text}.{fields[0]}."
    return f"{quoted(text)} is {kind.described}, but a number is needed.{hint}"


def test_fault(text: str, kind: Kind) -> str | None:
    """Why this cannot be used as a test, if it cannot."""
    if kind.many and not kind.unknown:
        return f"{quoted(text)} is a list, with an answer for each. Write sum({text}) > 0 for any."
    if kind.words and not (kind.number or kind.text):
        return f"{quoted(text)} is a word, so it is always true. Compare it with == or in [...]."
    return None


def word_fault(word: object, text: str, kind: Kind) -> str | None:
    """Why `text`, which is of this kind, can never equal the word or number, if it cannot."""
    if kind.may_be(v.shown(word)) or (type(word) is not str and (kind.number or not word)):
        return None
    if not kind.words:
        return f"{text} is {kind._replace(many=False).described}, so it is never {quoted(word)}."
    return f"{text} is never {quoted(word)}.{suggestion(v.shown(word), kind.words)}"


def _exact(digits: str) -> v.Number:
    try:
        if not re.fullmatch(r"-?[\d.]+(e[-+]?\d\d?)?", digits, re.IGNORECASE):
            raise BadFormula(f"Write the number {quoted(digits)} in plain digits.")
        return v.within_limit(Fraction(digits))
    except Unworkable as fault:
        raise BadFormula(str(fault)) from None


class _Compiler:
    def __init__(self, scope: Scope, source: str) -> None:
        self.scope, self.source = scope, source.encode()
        self.faults: list[str] = []
        self.reads: set[str] = set()
        self.depth = 0

    def compiled(self, node: ast.expr) -> Formula:
        if self.depth == _DEEPEST:
            raise BadFormula(f"A formula may be nested at most {_DEEPEST} deep.")
        self.depth += 1
        rule = self.ALLOWED.get(type(node))
        found = rule(self, node) if rule else self.refused(node)
        self.depth -= 1
        return found

    def text(self, node: ast.expr) -> str:
        spelt = self.source[node.col_offset : node.end_col_offset].decode()
        return re.sub(r"(?<=[^\W_])_\b", "", spelt)

    def fault(self, message: str | None) -> Formula:
        self.faults += [message] if message else []
        return FAULTY

    def refused(self, node: ast.expr) -> Formula:
        hint = "It may have numbers, words, names, + - * / // %, comparisons, and, or, not and if."
        if isinstance(node, ast.Tuple):
            hint = "Write a list as [a, b], and a decimal as 1.5."
        elif isinstance(node, ast.Set):
            hint = "Leave out the braces."
        return self.fault(f"A formula cannot have {quoted(self.text(node))}. {hint}")

    def number(self, node: ast.expr) -> Callable[[Values], Any]:
        found = self.compiled(node)
        self.fault(number_fault(self.text(node), found.kind))
        return found.value

    def test(self, node: ast.expr) -> Formula:
        found = self.compiled(node)
        self.fault(test_fault(self.text(node), found.kind))
        return found

    def literal(self, node: ast.Constant) -> Formula:
        if type(node.value) in (int, float):
            return constant(_exact(self.text(node)))
        return constant(node.value) if type(node.value) is str else self.refused(node)

    def name(self, node: ast.Name) -> Formula:
        if (key := name_key(node.id)) in _TRUTHS:
            return constant(_TRUTHS[key])
        return self.named(key) or self.fault(self.unknown(self.text(node), key))

    def named(self, key: str) -> Formula | None:
        if (name := self.scope.names.get(key)) is None:
            return None
        self.reads.add(name.key)
        return Formula(operator.itemgetter(name.key), name.kind)

    def unknown(self, text: str, key: str) -> str:
        names = self.scope.names
        if key in self.scope.later:
            return f"{quoted(text)} has no value yet. Put the step that gives it before this one."
        if key in _ADVICE:
            return f"There is no name {quoted(text)}. {_ADVICE[key]}"
        if re.fullmatch(r"d\d+", key):
            return "A formula cannot roll dice. Roll them in an earlier roll step."
        for joined in map(name_key, re.findall(r"\w+(?:-\w+)+", self.source.decode())):
            if joined in names and key in joined.split("_"):
                return f"In a formula a hyphen is a minus. Write {joined}."
        if owners := [f"{one}.{key}" for one, name in names.items() if key in name.kind.fields]:
            return f"There is no name {quoted(text)}. Did you mean {listed(owners, 'or')}?"
        kinds = (kind for one in names.values() for kind in (one.kind, *one.kind.fields.values()))
        is_word = any(key_like(text, kind.words) for kind in kinds)
        if self.source.decode().rstrip("_") == text and (is_word or not nearest(key, names)):
            hint = f" For the word itself, write '\"{text}\"', since YAML drops one pair of quotes."
            return f"There is no name {quoted(text)}.{'' if is_word else self.known(key)}{hint}"
        hint = f' For the word, put it in quotes: "{text}".' if is_word else self.known(key)
        return f"There is no name {quoted(text)}.{hint}"

    def known(self, key: str) -> str:
        return suggestion(key, [name for name in self.scope.names if "." not in name])

    def field(self, node: ast.Attribute) -> Formula:
        path, field = ".".join(map(name_key, self.text(node).split("."))), name_key(node.attr)
        if found := self.named(path):
            return found
        whose, prefix = self.text(node.value), path.removesuffix(field)
        parts = [name.removeprefix(prefix) for name in self.scope.names if name.startswith(prefix)]
        owner = FAULTY._replace(kind=NUMBER) if parts else self.compiled(node.value)
        if owner.kind.unknown:
            return FAULTY
        if field not in owner.kind.fields:
            self.scope.lacking |= {(section, field) for section in owner.kind.sections}
            hint = (
                suggestion(field, parts or owner.kind.fields) or f" It is {owner.kind.described}."
            )
            return self.fault(f"{whose} has no field {quoted(field)}.{hint}")
        if owner.kind.sections:
            self.reads.add(v.column_key(field))
        of, kind = owner.value, owner.kind.fields[field]._replace(many=owner.kind.many)
        return Formula(lambda values: v.field_of(of(values), field, values), kind)

    def arithmetic(self, node: ast.BinOp) -> Formula:
        # A long sum leans to the left, so it is taken as one flat run.
        first: ast.expr = node
        run = []
        while isinstance(first, ast.BinOp):
            if type(first.op) not in _SIGNS:
                return self.refused(first)
            run.append(first)
            first = first.left
        start = self.number(first)
        steps = [(v.OPERATIONS[_SIGNS[type(n.op)]], self.number(n.right)) for n in reversed(run)]
        for one in run:
            if _SIGNS[type(one.op)] in "//%" and self.text(one.right) == "0":
                self.fault("This divides by zero.")

        def value(values: Values) -> Any:
            total = start(values)
            for operation, operand in steps:
                total = v.arithmetic(operation, total, operand(values))
            return total

        return Formula(value, NUMBER)

    def signed(self, node: ast.UnaryOp) -> Formula:
        if isinstance(node.op, ast.Not):
            test = self.test(node.operand).value
            return Formula(lambda values: not v.truth(test(values)), FLAG)
        if isinstance(node.op, ast.Invert):
            return self.refused(node)
        operand, sign = self.number(node.operand), -1 if isinstance(node.op, ast.USub) else 1
        return Formula(lambda values: sign * v.number(operand(values)), NUMBER)

    def logic(self, node: ast.BoolOp) -> Formula:
        parts, ends_on = [self.test(one) for one in node.values], isinstance(node.op, ast.Or)
        operands = [part.value for part in parts]

        def value(values: Values) -> Any:
            for operand in operands:
                if (found := operand(values)) is ends_on or v.truth(found) is ends_on:
                    break
            return found

        return Formula(value, either(part.kind for part in parts))

    def choice(self, node: ast.IfExp) -> Formula:
        test, yes, no = self.test(node.test).value, *map(self.compiled, (node.body, node.orelse))
        first, second = yes.value, no.value
        return Formula(
            lambda values: first(values) if v.truth(test(values)) else second(values),
            either([yes.kind, no.kind]),
            written=yes.written + no.written,
        )

    def comparison(self, node: ast.Compare) -> Formula:
        nodes = [node.left, *node.comparators]
        sides = [self.compiled(one) for one in nodes]
        tests, many = [], False
        for at, sign in enumerate(node.ops):
            texts, pair = [self.text(one) for one in nodes[at : at + 2]], sides[at : at + 2]
            tests.append((self.compare(sign, texts, pair), pair[1].value))
            many |= pair[0].kind.many or (
                pair[1].kind.many and type(sign) not in (ast.In, ast.NotIn)
            )
        first, (only, second) = sides[0].value, tests[0]

        def single(values: Values) -> Any:
            return only(first(values), second(values))

        def chained(values: Values) -> Any:
            left, result = first(values), True
            for compare, operand in tests:
                right = operand(values)
                found, left = compare(left, right), right
                result = found if result is True else v.item_by_item(operator.and_, result, found)
                if result is False and not many:
                    break
            return result

        kind = FLAG._replace(many=many, unknown=any(side.kind.unknown for side in sides))
        return Formula(chained if tests[1:] else single, kind)

    def compare(self, sign: ast.cmpop, texts: list[str], pair: list[Formula]) -> Callable[..., Any]:
        if order := _ORDERS.get(type(sign)):
            for text, side in zip(texts, pair, strict=True):
                self.fault(number_fault(text, side.kind._replace(many=False)))
            return v.comparer(order, v.in_order(order))
        for one, other in (0, 1), (1, 0):
            for word in () if pair[other].written else pair[one].written:
                self.fault(word_fault(word, texts[other], pair[other].kind))
        wanted = type(sign) in (ast.Eq, ast.In)
        if type(sign) in (ast.Eq, ast.NotEq):
            of_numbers = operator.eq if wanted else operator.ne
            return v.comparer(of_numbers, lambda left, right: v.same(left, right) is wanted)
        if not (pair[1].kind.many or pair[1].kind.unknown):
            self.fault(f'{quoted(texts[1])} is no list. After in, write one: ["a", "b"].')
        return lambda left, right: v.item_by_item(
            lambda item, _: v.among(item, right) is wanted, left, None
        )

    def list_of(self, node: ast.List) -> Formula:
        parts = [self.compiled(one) for one in node.elts]
        operands = [part.value for part in parts]
        return Formula(
            lambda values: v.joined([operand(values) for operand in operands]),
            either(part.kind for part in parts)._replace(many=True),
            written=tuple(word for part in parts for word in part.written),
        )

    def item(self, node: ast.Subscript) -> Formula:
        found, index = self.compiled(node.value), self.number(node.slice)
        if not (found.kind.many or found.kind.unknown):
            text = self.text(node.value)
            hint = f" Did you mean {text}.dice?" * (f"{name_key(text)}.dice" in self.scope.names)
            return self.fault(f"{quoted(text)} is {found.kind.described}, not a list.{hint}")
        of, kind = found.value, found.kind._replace(many=False)
        return Formula(lambda values: v.item_at(of(values), index(values)), kind)

    def call(self, node: ast.Call) -> Formula:
        name = self.text(node.func).lower()
        if name not in v.FUNCTIONS:
            hint = f" {_ADVICE[name]}" if name in _ADVICE else suggestion(name, v.FUNCTIONS)
            return self.fault(f"There is no function {quoted(name)}.{hint}")
        function, takes_several = v.FUNCTIONS[name]
        if node.keywords or not node.args or (node.args[1:] and not takes_several):
            wanted = "values or a list" if takes_several else "one value"
            return self.fault(f"{name} takes {wanted} in its brackets.")
        parts = [self.compiled(one) for one in node.args]
        for one, part in zip(node.args, parts, strict=True):
            kind = part.kind._replace(many=False) if takes_several else part.kind
            self.fault(None if name == "len" else number_fault(self.text(one), kind))
        operands = [part.value for part in parts]
        return Formula(lambda values: function(*[one(values) for one in operands]), NUMBER)

    ALLOWED: ClassVar[dict[type, Callable[..., Formula]]] = {
        ast.Constant: literal,
        ast.Name: name,
        ast.Attribute: field,
        ast.BinOp: arithmetic,
        ast.UnaryOp: signed,
        ast.BoolOp: logic,
        ast.IfExp: choice,
        ast.Compare: comparison,
        ast.List: list_of,
        ast.Subscript: item,
        ast.Call: call,
    }

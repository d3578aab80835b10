"""The formula language: what it works out, what it refuses, and that any text is safe."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nap_cli.formulas.conditions import condition
from nap_cli.formulas.formula import Name, Scope, formula
from nap_cli.formulas.kinds import FLAG, NUMBER, Kind
from nap_cli.formulas.sentences import sentence
from nap_cli.formulas.syntax import BadFormula
from nap_cli.formulas.values import Card, Piece, Unworkable

ARMS = Kind(words=("foot", "light-cavalry"))
UNIT = Kind(sections=("units",), fields={"men": NUMBER, "arm": ARMS, "class": NUMBER})
GUARD, HUSSARS = Piece(0, "units", "guard", "Guard", "Guard"), Piece(1, "units", "h", "H", "H")
NAMED = {
    "a": (NUMBER, 7),
    "b": (NUMBER, -2),
    "none": (NUMBER, 0),
    "long_range": (FLAG, True),
    "unit": (UNIT, HUSSARS),
    "both": (UNIT._replace(many=True), (GUARD, HUSSARS)),
    "skipped": (UNIT, 0),
    "volley": (NUMBER, 15),
    "volley.dice": (NUMBER._replace(many=True), (6, 6, 3)),
    "card": (Kind(card=True, fields={"mud": NUMBER}), Card("Rain", {"mud": 2})),
}
VALUES = {key: value for key, (_, value) in NAMED.items()}
VALUES |= {".men": (10, 4), ".arm": ("foot", "light-cavalry"), ".class": (1, 2)}
SCOPE = Scope({key: Name(key, kind) for key, (kind, _) in NAMED.items()})


def value(text):
    return formula(text, SCOPE).value(VALUES)


def fault(text):
    with pytest.raises(BadFormula) as raised:
        formula(text, SCOPE)
    return " ".join(raised.value.args)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a / 2", Fraction(7, 2)),
        ("1 / 3 * 3", 1),
        ("0.1 + 0.2 == 0.3", True),
        (0.1, Fraction(1, 10)),
        (True, True),
        ("a // b", -4),
        ("a % 4", 3),
        ("true + long_range", 2),
        ("floor(-a / 2)", -4),
        ("ceil(a / 2)", 4),
        ("abs(b)", 2),
        ("min(a, 3, volley.dice)", 3),
        ("1 < a <= 7", True),
        ("1 < a < 7", False),
        ("none and a / none", 0),
        ("none or a", 7),
        ("not none", True),
        ('"near" if a < 7 else "far"', "far"),
        ('unit.arm == "Light Cavalry"', True),
        ('unit.arm not in ["foot"]', True),
        ("both.men", (10, 4)),
        ("sum(both.men)", 14),
        ("len(both)", 2),
        ("both[1].men", 4),
        ("both[2].men", 0),
        ("volley.dice[3]", 0),
        ("sum(volley.dice == 6)", 2),
        ("sum(3 < volley.dice <= 6)", 2),
        ("sum(volley.dice in [1, 3])", 1),
        ("sum(volley.dice > [6, 5])", 1),
        ('"foot" in both.arm', True),
        ("skipped.men", 0),
        ('card == "rain" and card.mud', 2),
        ("unit.class", 2),
        ("Unit.Men × 2 − 1 ≥ 7", True),
        ("+".join("1" * 500), 500),
    ],
)
def test_what_a_formula_comes_to(text, expected):
    assert (value(text), type(value(text))) == (expected, type(expected))


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "a.__class__",
        "unit.__dict__",
        "unit.index",
        "'x'.upper()",
        "open('f')",
        "(lambda: 1)()",
        "[x for x in both]",
        "a ** 2",
        "a << 2",
        "~a",
        "(a := 1)",
        "f'{a}'",
        "b'a'",
        "1j",
        "1e999",
        "...",
        "{1: 2}",
        "both[0:1]",
        "min(*both)",
        "min(a, key=b)",
        "a # b",
        "'a' * 9",
        "a is b",
    ],
)
def test_the_rest_of_python_is_refused(text):
    assert fault(text).endswith((".", "?"))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("unit.mem", "Did you mean men?"),
        ("volly + 1", "Did you mean volley?"),
        ("men", "Did you mean unit.men"),
        ("long-range", "Write long_range."),
        ("long range", "Write long_range."),
        ("unit.arm == foot", 'put it in quotes: "foot"'),
        ('unit.arm == "fot"', "Did you mean foot?"),
        ('unit.men == "foot"', "unit.men is a number"),
        ("a = 7", "two equals signs"),
        ("a > 1 && b", "the word and"),
        ("2d6 + 1", "roll step"),
        ("round(a)", "floor(x + 1/2)"),
        ("unit + 1", "such as unit.men"),
        ("both.men + 1", "sum(...)"),
        ("volley[0]", "Did you mean volley.dice?"),
        ("a / 0", "divides by zero"),
        ("1 if a", "2 if river else 1"),
        ("min(a, 3", "never closed"),
    ],
)
def test_a_slip_is_told_with_its_cure(text, told):
    assert told in fault(text)


def test_the_limits_hold_on_both_sides():
    assert value("1" + " " * 999) == 1
    assert "1,000 characters" in fault("1" + " " * 1000)
    assert value("9" * 30) == 10**30 - 1
    assert "30 digits" in fault("1" + "0" * 30)
    for text in ("9" * 30 + " + 1", "1 / " + "9" * 30 + " / 2"):
        with pytest.raises(Unworkable, match="30 digits"):
            value(text)
    for deep in ("-" * 999 + "1", "(" * 499 + "1" + ")" * 499, "not " * 249 + "1"):
        assert fault(deep)


def test_a_when_may_be_a_mapping():
    def holds(when):
        return condition(when, SCOPE).value(VALUES)

    assert holds({"unit.arm": ["Light Cavalry"], "a": 7, "long-range": "yes", "both.arm": "foot"})
    assert not holds({"a": 7, "unit.arm": "foot"})


def test_a_sentence_names_pieces_and_cards_and_leaves_the_rest_alone():
    text = "{both} get {card} {{at}} {a / 2}, 100% [b]"
    assert sentence(text, SCOPE).value(VALUES) == "Guard and H get Rain {at} 3.5, 100% [b]"


LEAVES = st.sampled_from([("a", 7), ("b", -2), ("true", 1), ("0.5", Fraction(1, 2)), ("3", 3)])
OPERATIONS = {
    "({} + {})": lambda x, y: x + y,
    "({} - {})": lambda x, y: x - y,
    "({} * {})": lambda x, y: x * y,
    "({} / (abs({}) + 1))": lambda x, y: Fraction(x) / (abs(y) + 1),
    "({} // (abs({}) + 1))": lambda x, y: x // (abs(y) + 1),
    "({} % (abs({}) + 1))": lambda x, y: x % (abs(y) + 1),
    "({} < {})": lambda x, y: x < y,
    "({} or {})": lambda x, y: x or y,
    "max({}, {})": max,
}


def _joined(parts):
    form, (left, x), (right, y) = parts
    return form.format(left, right), OPERATIONS[form](x, y)


@settings(max_examples=150)
@given(
    st.recursive(
        LEAVES,
        lambda inner: st.tuples(st.sampled_from(list(OPERATIONS)), inner, inner).map(_joined),
        max_leaves=12,
    )
)
def test_arithmetic_agrees_with_pythons_fractions(case):
    assert value(case[0]) == case[1]


def test_any_text_gives_a_value_or_a_plain_error():
    words = [
        *NAMED,
        *[
            "+",
            "-",
            "*",
            "/",
            "//",
            "%",
            "**",
            "==",
            "<",
            ">=",
            "in",
            "not",
            "and",
            "or",
            "if",
            "else",
            "(",
            ")",
            "(",
            ")",
            "[",
            "]",
            ",",
            ".",
            ":",
            "=",
            "@",
        ],
    ]
    words += [
        *[
            "min",
            "sum",
            "len",
            "floor",
            ".men",
            ".arm",
            ".dice",
            ".mud",
            "[0]",
            "lambda",
            "for",
            "is",
            "None",
            "true",
        ],
        "sum(",
    ]
    words += [
        '"foot"',
        "'",
        "0",
        "1",
        "2.5",
        "9" * 30,
        "1e5",
        "0x1",
        "\0",
        "\n",
        "\\",
        "é",
        "\ud800",
    ]
    random, worked = Random(24), 0
    for _ in range(6000):
        length = random.choice([1, 2, 3, 3, 4, 5, 7, 300])
        text = random.choice(["", " "]).join(random.choices(words, k=length))
        try:
            found = value(text)
        except (BadFormula, Unworkable) as error:
            assert all(message.endswith((".", "?")) for message in error.args), text
        else:
            worked += 1
            assert type(found) in (int, bool, Fraction, str, tuple, Piece, Card), text
    assert worked > 200

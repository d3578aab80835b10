"""A formula's text as a syntax tree, with a plain reason for any that does not parse."""

import ast
import keyword
import re
import warnings

from nap_cli.text.english import quoted

MOST_CHARACTERS = 1000

# As a word processor or a printed chart has them.
_SIGNS = str.maketrans(
    {**dict.fromkeys("“”„", '"'), **dict.fromkeys("−–", "-"), "×": "*", "÷": "/"}
    | {"≥": ">=", "≤": "<=", "≠": "!="}
)
_WORDS = r"\"[^\"]*\"|'[^']*'"
_TOKEN = re.compile(rf"{_WORDS}|(?P<dot>\.\s*)?(?P<name>[^\W\d]\w*)")
OPERATOR_WORDS = frozenset({"and", "or", "not", "in", "if", "else"})
_HINTS = {
    r"(?i)(?<![\w.])\d*d\d+\b": "A formula cannot roll dice. Roll them in an earlier roll step.",
    r"=>|=<": "Write >= and <=, with the equals sign last.",
    r"<>": "Write != for 'is not'.",
    r"(?<![=!<>])=(?!=)|===": "To compare two things, write == with two equals signs.",
    r"&": "Write the word and.",
    r"\|": "Write the word or.",
    r"!(?!=)": "Write the word not.",
    r"\bis\b": "Write == for 'is', and != for 'is not'.",
    r"\b(AND|OR|NOT|And|Or|Not)\b": "Write and, or and not in small letters.",
    r"@": "Only dice put @ before a name. Leave it out here.",
    r"[{}]": "Only titles, labels and sentences put braces around a formula. Leave them out here.",
    r"\bthen\b|^if\b|\?|\bif\b(?!.*\belse\b)": "Write a choice as: 2 if river else 1.",
    r"\d\s*%\s*($|[-+*/)])": "% gives a remainder. For a half, write / 2.",
    r"\sx\s|\dx\b|\d\s*\(|\b\d+[^\W\d]": "To multiply, write *.",
    r"\b0\d": "Write a number without a 0 in front.",
    r"[\"']": "A quote is never closed.",
    r"[-+*/<>=]\s*$": "Something is missing after the last sign.",
    r"[^\W\d]\w*(?<!\band)(?<!\bor)(?<!\bnot)(?<!\bin)(?<!\bif)(?<!\belse) (?!(and|or|not|in|if|else)\b)\w": (  # noqa: E501
        'A name has no spaces: write long_range. A word goes in quotes: "light cavalry".'
    ),
}


class BadFormula(ValueError):
    """Each argument is one fault, as a sentence."""


def parsed(text: str) -> tuple[ast.expr, str]:
    """The tree, and the text that its places refer to. Nothing in it has been allowed yet."""
    if len(text) > MOST_CHARACTERS:
        raise BadFormula(f"A formula may have at most {MOST_CHARACTERS:,} characters.")
    tidy = " ".join(text.translate(_SIGNS).split())
    if not tidy:
        raise BadFormula("The formula is empty.")
    source, bare = _TOKEN.sub(_as_name, tidy), re.sub(_WORDS, "0", tidy)
    try:
        if "#" in bare:  # Python would pass over the rest
            raise SyntaxError
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, mode="eval").body, source
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadFormula(f"{quoted(tidy)} is no formula. {_hint(bare)}") from None


def _as_name(token: re.Match[str]) -> str:
    """Python's own words, such as class and break, are good names in a wargame."""
    name = token["name"]
    is_python = name and keyword.iskeyword(name) and (token["dot"] or name not in OPERATOR_WORDS)
    return token[0] + "_" if is_python else token[0]


def _hint(bare: str) -> str:
    for opening, closing in "()", "[]":
        if bare.count(opening) > bare.count(closing):
            return f"A {opening} is never closed."
        if bare.count(opening) < bare.count(closing):
            return f"A {closing} closes nothing."
    found = (hint for pattern, hint in _HINTS.items() if re.search(pattern, bare))
    return next(found, "Look for a missing or a stray sign.")

"""The YAML parser's complaints, in a player's words."""

import re

from ruamel.yaml.error import MarkedYAMLError

from nap_cli.documents.read.nodes import line_number, line_start

_TAB = "there is a tab here, and YAML indents with spaces only; replace it with spaces"
_FENCE = "a line of ``` marks code in Markdown, and is no YAML; delete it"
_INDENT = "this does not line up with the entries around it; check its indentation"
_QUOTE_IT = "put the whole value in quotes"
_CAUSES_AT_START = {  # of what was being read, rather than where the parser stopped
    "find expected ':'": "this line needs a colon and a space after its key, as in 'key: value'",
    "tag": f"nap does not read YAML tags; if this is text, {_QUOTE_IT}",
}
_CAUSES = {
    "mapping values are not allowed": (
        "a colon is not expected here; check this line's indentation and the colon on the line "
        "above, or put text that contains ': ' in quotes"
    ),
    "block sequence entries are not allowed": (
        f"a list item must start its own line; if this is text, {_QUOTE_IT}"
    ),
    "unexpected ':'": "a space is missing after a colon, as in {key: value}",
    "escape": "a backslash in double quotes starts an escape; double it, or use single quotes",
    "hexdecimal": "a backslash in double quotes starts an escape; double it, or use single quotes",
    "alphabetic or numeric": (
        "& and * start an anchor's name, made of a-z, A-Z, digits, - and _; "
        f"if this is text, {_QUOTE_IT}"
    ),
    "block scalar": f"| and > start a block of text on the next line; otherwise {_QUOTE_IT}",
    "node content": "a value is missing here; look for a stray comma or an unclosed bracket",
    "incompatible": "nap reads YAML 1.1 and 1.2 only",
    "directive": "a line cannot start with %; put the text in quotes",
    "mapping keys are not allowed": f"a value cannot start with ?; {_QUOTE_IT}",
    "<document start>": _INDENT,
}


def explain(text: str, error: MarkedYAMLError) -> tuple[int, str]:
    """Where the mistake is, as an offset in `text`, and what it is."""
    problem, context = error.problem or "", error.context or ""
    at = min(error.problem_mark.index, len(text)) if error.problem_mark else 0
    opened = min(error.context_mark.index, len(text)) if error.context_mark else at
    if stray := re.match("\t|```", text[at : at + 3]):
        return at, _TAB if stray[0] == "\t" else _FENCE
    # The mistake shows at the end of its own line, or on the next.
    above = text[: line_start(text, opened)].removesuffix("\n").removesuffix("\r")
    nearby = line_start(text, len(above))
    if odd := re.compile("(?:(?<![^\r\n]) *|[:-])([\xa0\u2000-\u200a\u202f\u3000])").search(
        text, nearby, at + 1
    ):
        return odd.start(1), "this looks like a space but is not one; type an ordinary space here"
    if "quoted scalar" in context and re.search("end of stream|document indicator", problem):
        return opened, f"this quote ({text[opened]}) is never closed"
    for complaint, cause in _CAUSES_AT_START.items():
        if complaint in f"{context} {problem}":
            return opened, cause
    if "cannot start any token" in problem:
        return at, f"a value cannot start with {text[at : at + 1]}; {_QUOTE_IT}"
    if "expected ',' or" in problem:
        return _bracket(text, opened, at)
    if "expected key" in problem or "expected '-'" in problem:
        return _out_of_line(text, at)
    if "node content" in problem and (bracket := _open_bracket(text[:at])) is not None:
        return _bracket(text, bracket, at)
    for complaint, cause in _CAUSES.items():
        if complaint in f"{context} {problem}":
            return at, cause
    return at, f"this is not valid YAML ({problem})"


def _bracket(text: str, opened: int, at: int) -> tuple[int, str]:
    if (quote := _runaway_quote(text, at)) is not None:
        return quote
    where = f"line {line_number(text, at)}, column {at - line_start(text, at) + 1}"
    cause = f"this bracket ({text[opened]}) is never closed"
    if at < len(text):
        cause += f", or a comma or a pair of quotes is missing before {where}"
    return opened, cause


def _open_bracket(text: str) -> int | None:
    """The bracket that is left open by text that ends in a comma, a colon or that bracket."""
    opened = []
    for found in re.finditer(r"[\[\]{}]", text[-10_000:]):
        if found[0] in "[{":
            opened.append(found.start() + max(len(text) - 10_000, 0))
        elif opened:
            opened.pop()
    return opened[-1] if opened else None


def _out_of_line(text: str, at: int) -> tuple[int, str]:
    if not text[line_start(text, at) : at].strip():
        return at, _INDENT
    if text[at : at + 1] in ("]", "}"):
        return at, f"this bracket ({text[at]}) closes nothing"
    trailing = f"there is more text after the end of the value; {_QUOTE_IT}"
    return _runaway_quote(text, at) or (at, trailing)


def _runaway_quote(text: str, at: int) -> tuple[int, str] | None:
    """A quote left open runs on to the next one, and the parser stumbles just after that."""
    quote = text[at - 1 : at]
    if quote not in ("'", '"'):
        return None
    opened = text.rfind(quote, 0, at - 1)
    if 0 <= opened < line_start(text, at):
        return opened, f"this quote ({quote}) is never closed on its line"
    return None

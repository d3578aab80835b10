"""Each case is a file before and after; the data asked for is what the second one holds."""

import json

import pytest

from nap_cli.documents.patch.patcher import patch
from nap_cli.documents.read.parser import parse
from nap_cli.errors import FileError

CASES = {
    "value keeps its comment": ("😀: ulm   # late\nb: 1\n", "😀: tyrol   # late\nb: 1\n"),
    "quotes stay": ("a: 'x'\nb: \"x\"\nc: 010\n", "a: 'it''s'\nb: \"z\"\nc: 010\n"),
    "true is not one": ("a: 1\nb: 1\n", "a: true\nb: 1.0\n"),
    "text is quoted when it must be": ("a: x\nb: [x]\n", 'a: "no"\nb: ["p, q"]\n'),
    "new key": (
        "a:\n    b: 1\n    # about c\n# about d\nd: 1\n",
        "a:\n    b: 1\n    c: 2\n    # about c\n# about d\nd: 1\n",
    ),
    "new key lines up": (
        "r:\n  a:   {x: 1}\n  bcd: {}\n",
        "r:\n  a:   {x: 1}\n  bcd: {}\n  e:   {}\n",
    ),
    "new section": ("a: 1\n\n# b\nb:\n   c: 1\n", "a: 1\n\n# b\nb:\n   c: 1\n\nd:\n   e: 1\n"),
    "new section, tight file": ("a:\n- 1\n", "a:\n- 1\nb:\n- {attacker: a, defender: b}\n"),
    "new record like its siblings": ("- a: 1\n  b: 2\n", "- a: 1\n  b: 2\n- a: 3\n  b: 4\n"),
    "long record": ("- {a: 1}\n", f"- {{a: 1}}\n- a: {'x' * 99}\n  b: 2\n"),
    "removal spares neighbours": (
        "a: 1  # a\nb:  # b\n  c: 1\n# about d\nd: 1\n",
        "a: 1  # a\n# about d\nd: 1\n",
    ),
    "removal takes a blank line": ("a: 1\n\nb: 2\n\nc: 3\n", "a: 1\n\nc: 3\n"),
    "removal after a dash": ("- a: 1\n  b: 2  # b\n", "- b: 2  # b\n"),
    "list removal": ("- a  # a\n- b  # b\n- c  # c\n", "- a  # a\n- c  # c\n"),
    "list insertion": ("l:\n  # a\n  - a\n  - c\n", "l:\n  - z\n  # a\n  - a\n  - b\n  - c\n"),
    "list removal beside a change": (
        "- {type: a, count: 2}  # a\n- {type: b, count: 3}  # b\n",
        "- {type: b, count: 2}  # b\n",
    ),
    "flow": ("a: { b: [1, 2, 3], c: 1, d: 2 }\n", "a: { b: [0, 1, 3], c: 1, e: 4 }\n"),
    "flow on lines": ("a: [\n  b,  # b\n  c  # c\n]\n", "a: [\n  b,  # b\n  c,  # c\n  d\n]\n"),
    "flow loses its last": ("a: [\n  b,  # b\n  c  # c\n]\n", "a: [\n  b  # b\n]\n"),
    "flow empty values": ("a: {b:, c, d: }\n", "a: {b: 1, c: 2, d: 3 }\n"),
    "fill nothing": ("battles:  # none\nb:\n", "battles:  # none\n  - {at: ulm}\nb: 1\n"),
    "fill brackets": ("a: []  # a\nb:\n  c: {}\n", "a:  # a\n  - {x: 1}\nb:\n  c: {x: 1}\n"),
    "empty": ("a:  # a\n  - 1\nb:\n  c: 1\nd: [1]\n", "a: []  # a\nb: {}\nd: []\n"),
    "fill a blank file": ("# game\n", "# game\na: 1\n"),
    "value on its own line": ("a:\n  []  # a\n", "a:\n  [1]  # a\n"),
    "text block": ("a: |  # a\n    x\nb: 1\n", "a: |  # a\n    y\n    z\nb: 1\n"),
    "through an alias": ("a: &a [1]\nb: *a\nc: *a\n", "a: &a [1]\nb: [1, 2]\nc: *a\n"),
    "anchor changes alone": ("a: &a 1\nb: [*a]\n", "a: &a 2\nb: [1]\n"),
    "anchor and alias change together": ("a: &a 1\nb: *a\n", "a: &a 2\nb: *a\n"),
    "anchor goes": ("a: &a [1]\nb: *a  # b\n", "b: [1]  # b\n"),
    "through a merge": ("a: &a {x: 1}\nb:\n  <<: *a\n", "a: &a {x: 1}\nb:\n  <<: *a\n  x: 2\n"),
    "merged anchor changes": ("a: &a {x: 1}\nb: {<<: *a}\n", "a: &a {x: 2}\nb: {<<: *a, x: 1}\n"),
    "merged key goes": (
        "a: &a {x: 1, w: 2}\nb:\n  <<: *a\n  z: 3\n",
        "a: &a {x: 1, w: 2}\nb:\n  z: 3\n  w: 2\n",
    ),
    "merge after a dash": (
        "- &a {x: 1}\n- <<: *a  # same\n",
        "- &a {x: 1}\n- <<: *a  # same\n  z: 2\n",
    ),
    "tag goes with its value": ("a: !!str 1\n", "a: 2\n"),
    "explicit key without a value": ("a:\n  ? b\nc: 1\n", "a: {}\nc: 1\n"),
    "front of a spaced list": ("- - a\n\n  - b\n", "- - z\n\n  - a\n\n  - b\n"),
    "pair without braces": ("a: [b: ]\n", "a: [{b: 1}]\n"),
    "insertion before a rewrite": ("a: &a 1\nb: [*a]\n", "b: [0, 1]\n"),
    "explicit keys": ("a:\n  ? b\n  : 1\n", "a:\n  b: 2\n"),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("before", "after"), CASES.values(), ids=CASES)
def test_only_what_changed_is_touched(before, after, newline):
    before, after = before.replace("\n", newline), after.replace("\n", newline)
    assert patch(parse(before, "game"), parse(after, "game").data).text == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: 1\r\nb: 2", "a: 1\r\nb: 2\r\nc: 3"),
        ("a: 1\r\nb: 2", "a: 1"),
        ("a: |\n  x", "a: |-\n  x\nb: 1"),
        ("a: |\n  x\nb: 1", "a: |\n  x\n"),
    ],
)
def test_a_file_without_a_last_line_end(before, after):
    assert patch(parse(before, "game"), parse(after, "game").data).text == after


def test_only_the_text_block_that_would_swallow_a_comment_is_quoted():
    document = parse("a: |\n  x\nb: |\n  z\nc: 1\n  # note\n", "game")
    assert patch(document, {"a": "x\n", "b": "z\n"}).text == 'a: |\n  x\nb: "z\\n"\n  # note\n'


@pytest.mark.parametrize(
    "layout", [{}, {"indent": 4}, {"indent": "\t"}, {"separators": (",", ":")}]
)
def test_json_looks_as_its_own_writer_would_have_it(layout):
    before = {"a": {"b": 1, "gone": 2}, "list": [{"x": 1}], "empty": [], "full": {"x": 1}}
    after = {"a": {"b": "no"}, "list": [{"x": 1}, {"y": [2]}], "empty": [{"z": None}], "full": {}}
    after["new"] = {"c": [True]}
    document = parse(json.dumps(before, **layout), "game.json")
    assert patch(document, after).text == json.dumps(after, **layout)


def test_twins_are_told_apart_by_identity():
    document = parse("- {a: 1}  # first\n- {a: 1}  # second\n", "game")
    assert patch(document, document.data[1:]).text == "- {a: 1}  # second\n"
    assert patch(document, document.data[:1]).text == "- {a: 1}  # first\n"


def test_a_long_list_changed_at_both_ends():
    lines = [f"- {n}  # {n}\n" for n in range(300)]
    patched = patch(parse("".join(lines), "game"), list(range(1, 299)))
    assert patched.text == "".join(lines[1:-1])


def test_ascii_only_escapes_new_text_alone():
    data = {"a": "é", "Ж": "😀"}
    assert patch(parse("a: é\n", "game"), data, True).text == 'a: é\n"\\u0416": "\\U0001f600"\n'
    assert patch(parse('{"a": "é"}', "game"), data, True).text == (
        '{"a": "é", "\\u0416": "\\ud83d\\ude00"}'
    )


def test_no_change_gives_the_same_document():
    document = parse("a: 1\nb: 2\n", "game")
    assert patch(document, {"b": 2, "a": 1}) is document


@pytest.mark.parametrize("text", ["a: 1", '{"a": 1}'])
@pytest.mark.parametrize("value", [float("nan"), "\ud800", json.loads("[" * 70 + "]" * 70)])
def test_what_would_not_read_back_is_refused(text, value):
    with pytest.raises(FileError, match=r"^game: the change cannot be written"):
        patch(parse(text, "game"), {"a": value})

import json

import pytest

from nap_cli.documents.patch.compare import same
from nap_cli.documents.read import limits
from nap_cli.documents.read.parser import parse
from nap_cli.errors import FileError


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[(word, word) for word in ("no", "yes", "1805-09-01", "09/1805", "1_000", "12:30")],
        *[(word, word) for word in (".nan", "-.inf", "1e999", "٣", "a\u2028b", "Who?")],
        pytest.param("9" * 5000, "9" * 5000, id="too long for a number"),
        ("010", 10),
        ("+3", 3),
        ("0x1F", 31),
        ("0o17", 15),
        ("1e3", 1000.0),
        ("-.5", -0.5),
        ("TRUE", True),
        ("~", None),
        ("", None),
        ("'12'", "12"),
        ("!!str 12", "12"),
        ('!!int "12"', 12),
        ("http://example.org/?a", "http://example.org/?a"),
    ],
)
def test_scalars_follow_the_core_schema(written, value):
    for text in (f"a: {written}", f"{{a: {written}}}"):
        assert same(parse(text, "game").data, {"a": value})


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("", None),
        ("# nothing yet\n---\n", None),
        ("\ufeff%YAML 1.2\n---\na: 1\n...\n", {"a": 1}),
        ("a: 1\n---\n", {"a": 1}),
        ("1805: a\nno: b\ntrue: c\n010: d", {"1805": "a", "no": "b", "true": "c", "010": "d"}),
        ("a:\t1\t# note\n\t\n\t# note\nb: 2", {"a": 1, "b": 2}),
        ("a: |\r\n  x\r\n  \ty\r\n", {"a": "x\n\ty\n"}),
        ("a: {at:, from:}", {"a": {"at": None, "from": None}}),
        ("a: &n 010\n*n : *n", {"a": 10, "010": 10}),
        ('"<<": 1', {"<<": 1}),
        ('\t{\n\t"a"\n\t: ["\\ud83d\\ude00\\/\\\\u", "\x85"]\n}', {"a": ["😀/\\u", "\x85"]}),
        ('{"a": 1,} # not quite JSON', {"a": 1}),
    ],
)
def test_forms_of_file(text, data):
    assert same(parse(text, "game").data, data)


def test_own_keys_beat_merged_ones_and_earlier_merges_beat_later():
    text = "a: &a {x: 1, y: 1}\nb: &b {x: 2, y: 2, z: 2}\nc: {y: 3, <<: [*a, *b]}"
    assert parse(text, "game").data["c"] == {"x": 1, "y": 3, "z": 2}


def test_an_alias_shares_no_data_with_its_anchor():
    data = parse("a: &a {units: [1]}\nb: *a\nc: {<<: *a}", "game").data
    data["a"]["units"].append(2)
    assert data["b"] == data["c"] == {"units": [1]}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("path", "key", "place"),
    [
        ((), False, "1:1"),
        (("😀", "x"), False, "1:11"),
        (("😀", "x"), True, "1:8"),
        (("list", 1, "at"), False, "4:9"),
        (("list", 1, "x"), False, "1:11"),
        (("list", 7, "at"), False, "2:1"),
        (("list", 0), False, "3:5"),
        (("absent",), False, "1:1"),
    ],
)
def test_places(newline, path, key, place):
    lines = ["😀: &a {x: 1}", "list:", "  - *a", "  - at: ulm", "    <<: *a"]
    assert parse(newline.join(lines), "game").place(path, key) == f"game:{place}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\n'a': 3", "3:1: duplicate key 'a', on line 1 and again on line 3"),
        ('{"a": 1,\n "\\u0061": 2}', "2:2: duplicate key 'a'"),
        ("a:\n\tb: 1", "2:1: there is a tab"),
        ("a:\n  b: c\n\td: 1", "3:1: there is a tab"),
        ("a: [1, 2\nb: 3", r"1:4: this bracket \(\[\) is never closed"),
        ("a: {b: 1,\n", r"1:4: this bracket \(\{\) is never closed"),
        ("a: [1]]", "1:7: .* closes nothing"),
        ('a: "Mack\nb: 2', "1:4: this quote .* never closed"),
        ('a: "Mack\nb: "Ney"', "1:4: this quote .* never closed"),
        ("a: [bold]Guard", "1:10: .* in quotes"),
        ("a: 1\r\nb: 😀\x1b", r"2:5: .*control character \(U\+001B\)"),
        ('["\\ud83d"]', "1:2: .*broken character"),
        ("a: 1\n---\nb: 2", "2:1: a second document"),
        ("a: b: c", "1:5: a colon is not expected"),
        ("a: 1\nb:2\nc: 3", "2:1: .* colon and a space"),
        ("a: {at:ulm}", "1:5: a space is missing"),
        ("a:\n    b: 1\n  c: 2", "3:3: .*indentation"),
        ('a: "C:\\games"', "1:7: a backslash"),
        ("```yaml\na: 1\n```", "1:1: .*Markdown"),
        ("a: 1\n```\n", "2:1: .*Markdown"),
        ("a: ?", "1:4: .*cannot start with \\?"),
        ("a: @home", "1:4: .*cannot start with @"),
        ("a: !!python/object/apply:os.getcwd []", "1:4: .*tags"),
        ("a: *b", "1:4: no anchor &b"),
        ("a: &a [*a]", "1:8: .* inside the value"),
        ("[a]: 1", "1:1: a key must be a name"),
        ("<<: 3", "1:5: << needs a mapping"),
    ],
)
def test_mistakes_are_named_and_placed(text, message):
    with pytest.raises(FileError, match=f"^game:{message}"):
        parse(text, "game")


@pytest.mark.parametrize(
    ("limit", "lowered", "build"),
    [
        ("MAX_DEPTH", 64, lambda n: "[" * n + "]" * n),
        ("MAX_DEPTH", 64, lambda n: "- " * n + "a"),
        ("MAX_DEPTH", 64, lambda n: f"- &a {'[' * (n - 2)}{']' * (n - 2)}\n- [*a]"),
        ("MAX_VALUES", 50, lambda n: "- a\n" * (n - 1)),
        ("MAX_ALIASED_VALUES", 50, lambda n: "- &a 1\n" + "- *a\n" * n),
        ("MAX_ALIASED_CHARACTERS", 50, lambda n: f"- &a {'x' * n}\n- *a"),
        ("MAX_TAG_DIRECTIVES", 5, lambda n: "".join(f"%TAG !{i}! x\n" for i in range(n)) + "--- a"),
        ("MAX_LINE_LENGTH", 50, lambda n: f"a: 1\r{'#' * n}\r"),
        ("MAX_BYTES", 50, lambda n: "a" + "\n" * (n - 1)),
    ],
)
def test_each_limit_from_both_sides(monkeypatch, limit, lowered, build):
    monkeypatch.setattr(limits, limit, lowered)
    assert parse(build(lowered), "game").data
    with pytest.raises(FileError, match=rf"^game:\d+:\d+: .*limit.* {lowered} "):
        parse(build(lowered + 1), "game")


def test_bombs_are_refused():
    laughs = "a0: &a0 [x]\n" + "".join(
        f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)
    )
    for text in (laughs, "[" * 1_000_000, "{a: " * 100_000):
        with pytest.raises(FileError, match="limit"):
            parse(text, "game")


def test_a_large_minified_game_is_ordinary():
    data = {f"force-{n}": {"name": "Grande Armée " * 6, "at": "ulm"} for n in range(4000)}
    text = json.dumps(data, separators=(",", ":"))
    assert len(text) > 500_000
    assert parse(text, "game").data == data

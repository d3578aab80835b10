"""Generated documents, in every style at once, under generated edits."""

import contextlib
import copy
import json
import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from nap_cli.documents.emit import dump, inline
from nap_cli.documents.patch.compare import same
from nap_cli.documents.patch.patcher import patch
from nap_cli.documents.read.parser import parse
from nap_cli.documents.read.text import decode, encode
from nap_cli.errors import FileError

quick = settings(max_examples=200, derandomize=True, database=None, deadline=None)
seeds = st.integers(0, 2**32)
plain_data = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
    | st.text("019.-_:eExo #?,no", max_size=6),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.text("ab1 :#<-'\n", max_size=3), inner, max_size=4)
    ),
    max_leaves=10,
)

KEYS = ["a", "b", "at", "units", "no", "1805", "é😀", "two words", "x: y", "z"]
SCALARS = [0, 1, -7, 2.5, True, False, None, "", "ulm", "no", "1805-09", "010", "é😀", "it's"]
SCALARS += ["a: b # c", "[bold]x[/]", "=1+1", "two\nlines\n", "one line\n", "x\ny", "\x1b", "12:30"]


def some_value(rng, depth=2):
    kind = rng.random() if depth else 1
    if kind < 0.35:
        return {key: some_value(rng, depth - 1) for key in rng.sample(KEYS, rng.randrange(5))}
    if kind < 0.6:
        return [some_value(rng, depth - 1) for _ in range(rng.randrange(5))]
    return rng.choice(SCALARS)


class Author:
    """Writes data as a capricious player might, with numbered comments."""

    def __init__(self, rng, aliases):
        self.rng = rng
        self.aliases = aliases
        self.anchors = []
        self.count = 0

    def chance(self, share):
        return self.rng.random() < share

    def comment(self, share=0.3):
        self.count += 1
        return f"  # note {self.count}." if self.chance(share) else ""

    def between(self, column):
        lines = "\n" if self.chance(0.15) else ""
        if note := self.comment(0.2).strip():
            lines += " " * self.rng.choice([0, column]) + note + "\n"
        return lines

    def scalar(self, value):
        if isinstance(value, str) and value.isprintable() and self.chance(0.3):
            return "'" + value.replace("'", "''") + "'"
        if isinstance(value, str) and self.chance(0.2):
            return json.dumps(value, ensure_ascii=False)
        return inline([value])[1:-1]

    def flow(self, value, column):
        if self.aliases and self.anchors and self.chance(0.1):
            return f"*{self.rng.choice(self.anchors)[0]} "
        if not isinstance(value, dict | list):
            return self.scalar(value)
        if isinstance(value, dict):
            parts = [
                f"{self.scalar(key)}: "
                + ("" if item is None and self.chance(0.5) else self.flow(item, column))
                for key, item in value.items()
            ]
            parts[:0] = self.merge()
        else:
            parts = [self.flow(item, column) for item in value]
        breaks = self.rng.choice([0, 0, 0.4, 1])

        def gap(space):
            return f"{self.comment()}\n{' ' * (column + 2)}" if self.chance(breaks) else space

        body = gap("") + "".join(part + "," + gap(" ") for part in parts[:-1]) + "".join(parts[-1:])
        body += ("," if parts and self.chance(0.2) else "") + gap("")
        return f"{{{body}}}" if isinstance(value, dict) else f"[{body}]"

    def merge(self):
        names = [f"*{name}" for name, kind in self.anchors if kind is dict]
        if not names or not self.chance(0.3):
            return []
        both = f"[{self.rng.choice(names)}, {self.rng.choice(names)}]"
        return [f"<<: {both if self.chance(0.3) else self.rng.choice(names)}"]

    def block(self, value, column):
        margin = " " * column
        if isinstance(value, list):
            return "".join(
                f"{self.between(column)}{margin}-{self.value(item, column, True)}" for item in value
            )
        return "".join(f"{margin}{merge}\n" for merge in self.merge()) + "".join(
            f"{self.between(column)}{margin}{self.scalar(key)}:{self.value(item, column, False)}"
            for key, item in value.items()
        )

    def value(self, value, column, in_list):
        if not (self.aliases and self.chance(0.25)):
            return self.bare_value(value, column, in_list, may_be_compact=in_list)
        text = self.bare_value(value, column, in_list, may_be_compact=False)
        if re.match(r"(\s*#.*)*\s*\*", text):
            return text
        self.anchors.append((f"n{len(self.anchors)}", type(value)))
        return f" &{self.anchors[-1][0]}{text}"

    def bare_value(self, value, column, in_list, may_be_compact):
        if value and isinstance(value, dict | list) and self.chance(0.65):
            if may_be_compact and self.chance(0.8):
                return " " + re.sub(r"\A(\s*#.*)*\s*", "", self.block(value, column + 2))
            steps = [2, 4] if in_list or isinstance(value, dict) else [0, 2, 4]
            return f"{self.comment()}\n{self.block(value, column + self.rng.choice(steps))}"
        if isinstance(value, str) and "\n" in value and self.chance(0.7):
            header = self.rng.choice(["|", "|", ">", "|-", "|+"])
            lines = "".join(f"{' ' * column}  {line}\n" for line in value.splitlines())
            return f" {header}{self.comment()}\n{lines}"
        if value is None and self.chance(0.6):
            return f"{self.comment()}\n"
        space = f"{self.comment()}\n{' ' * (column + 2)}" if self.chance(0.05) else " "
        return f"{space}{self.flow(value, column)}{self.comment()}\n"


def some_game(rng):
    return {key: some_value(rng, 3) for key in rng.sample(KEYS, rng.randint(1, 4))}


def some_yaml(rng, aliases):
    author = Author(rng, aliases)
    text = author.block(some_game(rng), 0) + author.between(0)
    text = text.removesuffix("\n") if rng.random() < 0.2 else text
    return text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))


def collections_in(data):
    if isinstance(data, dict | list):
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from collections_in(item)


def edited(rng, data, actions=("add", "change", "remove")):
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2, 6])):
        target, action = rng.choice(list(collections_in(data))), rng.choice(actions)
        places = list(target) if isinstance(target, dict) else range(len(target))
        if action == "add" and isinstance(target, list):
            target.insert(rng.randint(0, len(target)), some_value(rng))
        elif action == "add":
            target.setdefault(rng.choice(KEYS), some_value(rng))
        elif places and action == "change":
            target[rng.choice(places)] = some_value(rng)
        elif places:
            del target[rng.choice(places)]
    return data


def comments(text):
    return re.findall(r"# note \d+\.", text)


@quick
@given(seeds)
def test_any_edit_reads_back_and_spares_other_sections(seed):
    rng = random.Random(seed)
    document = parse(some_yaml(rng, aliases=seed % 2), "game")
    wanted = edited(rng, document.data)
    patched = patch(document, wanted, ascii_only=seed % 3 == 0)
    assert same(parse(patched.text, "game").data, wanted)
    if "\r\n" in document.text:
        assert not re.search(r"\r(?!\n)|(?<!\r)\n", patched.text)
    for key, value in document.root.pairs():
        spelling = document.text[key.start : value.end]
        is_untouched = key.value in wanted and same(wanted[key.value], value.value)
        if is_untouched and not re.search(r"[*|>]", spelling):
            assert spelling in patched.text


@quick
@given(seeds)
def test_adding_keeps_every_comment(seed):
    rng = random.Random(seed)
    document = parse(some_yaml(rng, aliases=False), "game")
    wanted = copy.deepcopy(document.data)
    target = rng.choice(list(collections_in(wanted)))
    if isinstance(target, dict):
        target["new"] = some_value(rng)
    else:
        target.insert(rng.randint(0, len(target)), {"new": some_value(rng)})
    assert comments(patch(document, wanted).text) == comments(document.text)


@quick
@given(seeds)
def test_changing_a_scalar_changes_one_line_and_no_comment(seed):
    rng = random.Random(seed)
    document = parse(some_yaml(rng, aliases=False), "game")
    wanted = copy.deepcopy(document.data)
    target = rng.choice(list(collections_in(wanted)))
    for place, value in target.items() if isinstance(target, dict) else enumerate(target):
        if value is None or isinstance(value, int | float):
            target[place] = 1234
            before, after = document.text.splitlines(), patch(document, wanted).text.splitlines()
            assert sum(old != new for old, new in zip(before, after, strict=True)) == 1
            assert comments("".join(after)) == comments(document.text)
            break


@quick
@given(seeds)
def test_removing_a_key_keeps_the_comments_on_other_lines(seed):
    rng = random.Random(seed)
    document = parse(some_yaml(rng, aliases=False), "game")
    wanted = copy.deepcopy(document.data)
    nodes = [node for node in document.root.walk() if isinstance(node.value, dict | list)]
    node, target = rng.choice(
        [
            pair
            for pair in zip(nodes, collections_in(wanted), strict=True)
            if pair[0].kind == "mapping"
        ]
    )
    if target:
        key, value = rng.choice(list(node.pairs()))
        del target[key.value]
        own = (
            document.text[key.start : value.end] + re.split("[\r\n]", document.text[value.end :])[0]
        )
        others = set(comments(document.text)) - set(comments(own))
        assert others <= set(comments(patch(document, wanted).text))


@quick
@given(seeds)
def test_json_stays_json(seed):
    rng = random.Random(seed)
    data = some_game(rng)
    layout = rng.choice([{}, {"indent": 2}, {"indent": "\t"}, {"separators": (",", ":")}])
    document = parse(json.dumps(data, ensure_ascii=bool(seed % 2), **layout), "game.json")
    wanted = edited(rng, data)
    assert same(document.data, data)
    assert same(json.loads(patch(document, wanted).text), wanted)


@quick
@given(plain_data)
def test_what_is_written_reads_the_same_in_both_versions_of_yaml(data):
    for text in (dump(data), inline(data)):
        assert same(parse(text, "game").data, data)
    for version in ("1.1", "1.2"):
        text = f"%YAML {version}\n---\n{dump(data)}"
        assert same(YAML(typ="safe", pure=True).load(text), data)


@quick
@given(seeds, st.text("ab1 \t\r\n:-?[]{},#&*!|>'\"%@\\<.é😀\x85\u2028\ufeff\0", max_size=12))
def test_damaged_text_is_read_or_refused_with_a_place(seed, noise):
    rng = random.Random(seed)
    text = some_yaml(rng, aliases=True)
    at = rng.randrange(len(text))
    for damaged in (noise, text[:at] + noise + text[at + rng.randrange(3) :]):
        try:
            document = parse(damaged, "game")
        except FileError as error:
            assert re.match(r"game:\d+:\d+: \S", str(error))
            continue
        wanted = edited(rng, document.data) if isinstance(document.data, dict) else {"a": 1}
        with contextlib.suppress(FileError):
            assert same(patch(document, wanted).data, wanted)


@quick
@given(st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]), st.binary(max_size=12))
def test_any_bytes_are_refused_or_come_back_exactly(mark, body):
    with contextlib.suppress(FileError):
        assert encode(*decode(mark + body, "game")) == mark + body

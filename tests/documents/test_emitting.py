import pytest

from nap_cli.documents.emit import dump, inline


@pytest.mark.parametrize(
    "text",
    [
        *("no", "N", "Off", "null", "~", "", " a", "<<", "-", "1805", "1_0", "1e3", "12:30"),
        *("1805-09-01", "0x1f", ".inf", "a: b # c", "=1+1", "[bold]x[/]", "*a", "!a"),
    ],
)
def test_text_that_could_be_misread_is_quoted(text):
    assert inline(text) == f'"{text}"'


@pytest.mark.parametrize(
    "text", ["1805-09", "09/1805", "Grande Armée", "Ulm, 1805", "2d6", "d'Erlon"]
)
def test_other_text_stays_plain(text):
    assert inline(text) == text


def test_inline():
    data = {"no": ["a, b", "\x1b[0m\n", None, True, 1e20], "b": {}}
    assert inline(data) == '{"no": ["a, b", "\\e[0m\\n", null, true, 1.0e+20], b: {}}'


def test_a_whole_document():
    data = {
        "format": 1,
        "rules": ["land"],
        "done": {"trade": "1805-09"},
        "forces": {"danube": {"at": "ulm", "units": [{"type": "guard"}]}},
        "turn": 2,
    }
    assert dump(data) == (
        "format: 1\nrules: [land]\n\ndone:\n  trade: 1805-09\n\n"
        "forces:\n  danube:\n    at: ulm\n    units:\n      - {type: guard}\n\nturn: 2\n"
    )


def test_a_record_is_flow_up_to_100_columns():
    assert dump([{"a": "x" * 93}]) == f"- {{a: {'x' * 93}}}\n"
    assert dump([{"a": "x" * 94}]) == f"- a: {'x' * 94}\n"

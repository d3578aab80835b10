"""Files as people save them read as the clean one does, and keep their form."""

import codecs
import json
import re

import pytest
from attrs import evolve

from nap_cli.documents.read.parser import parse
from nap_cli.gamefile.load import load
from nap_cli.games.common.state_updates import with_fields
from tests.support import EXAMPLES

ULM = (EXAMPLES / "ulm-1805.yaml").read_text(encoding="utf-8")


def _indented(text):
    return re.sub(r"(?m)^ +", lambda spaces: spaces[0] * 2, text)


def _merged(text):
    text = text.replace(
        "france:  {side: french, controlled: true,",
        "france:  {<<: &bloc {side: french, controlled: true},",
    )
    return text.replace("spain:   {side: french, controlled: true,", "spain:   {<<: *bloc,")


FORMS = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "four spaces": lambda text: _indented(text).encode(),
    "merge keys": lambda text: _merged(text).encode(),
    "capitals": lambda text: (
        text.replace("hills", "Hills").replace("  france:", "  France:").encode()
    ),
    "spaces": lambda text: (
        text.replace("light-cav", "light cav").replace("at_war", "at war").encode()
    ),
    "yes": lambda text: text.replace("true", "yes").encode(),
    "quoted numbers": lambda text: re.sub(r"(command|count): (\d+)", r'\1: "\2"', text).encode(),
    "empty values": lambda text: (
        text.replace("  {}", "").replace("weather: clear", "weather:").encode()
    ),
    "month by name": lambda text: text.replace("1805-09", "September 1805").encode(),
    "a whole date": lambda text: text.replace("1805-09", "1805-09-01").encode(),
    "month first": lambda text: text.replace("1805-09", "09/1805").encode(),
}


def play(nap):
    commands = ["avoid-battle danube grande --dice 2", "initiative grande danube --seed 3"]
    commands += ["colonial-trade --dice 3,4", "production france", "production spain"]
    reports = [nap.json(command) for command in commands]
    return [(report["steps"], report["outcome"], report["changes"]) for report in reports]


@pytest.mark.parametrize("form", FORMS)
def test_the_same_rulings_and_the_same_form(ulm, form):
    clean = play(ulm)
    ulm("new ulm-1805 --force")
    ulm.game.write_bytes(FORMS[form](ULM))
    assert play(ulm) == clean
    ulm.game.write_bytes(FORMS[form](ULM))
    ulm("set nations.britain.treasury 21")
    assert ulm.game.read_bytes() == FORMS[form](ULM.replace("treasury: 20", "treasury: 21"))


def test_json_stays_json(ulm):
    clean = play(ulm)
    ulm.write(json.dumps(parse(ULM, "ulm").data, indent="\t"))
    assert play(ulm) == clean
    assert (
        json.loads(ulm.game.read_text(encoding="utf-8"))["battles"]["swabia"]["defender"]
        == "danube"
    )


@pytest.mark.parametrize("name", ["no", "1805", "Тироль", "蒂罗尔", "St. Johann", "null"])
def test_a_region_may_have_any_name(nap, name):
    written = f'"{name}"' if name == "null" else name
    nap.write(ULM.replace("tyrol", written))
    nap("avoid-battle danube grande --dice 1")
    assert nap.get("forces.danube.at") == name
    assert nap.get(f"regions.{name}.terrain") == "mountains"


def test_the_players_own_keys_are_kept(nap):
    own = ULM.replace("    at: vienna\n", "    at: vienna\n    x-box: 7\n    notes: half painted\n")
    nap.write(
        "x-club: {meets: friday}\n" + own.replace("nations:\n", "nations:\n  x-todo: sweden\n")
    )
    play(nap)
    nap("add unit reserve guard")
    assert [nap.get(path) for path in ("x-club.meets", "forces.reserve.x-box")] == ["friday", 7]
    assert "  x-todo: sweden\n" in nap.game.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["[bold]Guard[/]", "=1+1", "a: b # c", "{0} {x}", ":smile:", "\x1b[2J"]
)
def test_players_text_stays_text(ulm, name):
    ulm(["set", "forces.danube.name", name])
    assert ulm.get("forces.danube.name") == name
    for command in ("avoid-battle danube grande --dice 2", "log", "log 2 --why", "undo"):
        printed = ulm(command)
        assert name.replace("\x1b", "\\x1b") in printed
        assert "\x1b" not in printed
    assert "\x1b" not in ulm.fails("avoid-battle danube reserve") + ulm("log --markdown")


@pytest.mark.parametrize("form", ["byte-order mark", "CRLF", "UTF-16", "no last newline"])
def test_batches_and_house_rules_too(nap, form):
    (nap.folder / "house.yaml").write_bytes(
        FORMS[form]("# é\nCampaign: {Avoid Battle: {terrain: {Plains: '4'}}}\n")
    )
    request = '{"id": "é", "do": "avoid-battle", "dice": [4], "house_rules": "house.yaml"}\n'
    for requests in (request * 2, f"- {request}" * 2):
        replies = [json.loads(line) for line in nap("batch", FORMS[form](requests)).splitlines()]
        assert [(reply["id"], reply["outcome"]["result"]) for reply in replies] == [
            ("é", "escaped")
        ] * 2


@pytest.mark.parametrize(
    ("comment", "left"), [("", ""), ("  # Hofer", "    revolt: false  # Hofer\n")]
)
def test_a_marker_switched_off_leaves_the_file_unless_it_has_a_comment(comment, left):
    head = "rules: [campaign]\nregions:\n  tyrol:\n    terrain: hills\n"
    game = load(f"{head}    revolt: true{comment}\n", "game.yaml")
    state = game.states["campaign"]
    calm = evolve(state, regions=with_fields(state.regions, "tyrol", revolt=False))
    assert game.with_state("campaign", calm).document.text == head + left


def test_a_no_break_space_is_named(ulm):
    ulm.edit("format: 1", "format:\xa01")
    assert "game.yaml:2:8: this looks like a space but is not one" in ulm.fails("check")


def test_dice_from_a_spreadsheet_may_end_in_a_point_and_zero(nap):
    reply = json.loads(nap("batch", '{"do": "roll", "expression": "2d6", "dice": [1.0, "6.0"]}'))
    assert reply["total"] == 7

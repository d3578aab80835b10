"""Slips, awkward files and broken streams."""

import json
import shutil
import subprocess

import pytest

from nap_cli import api
from tests.support import ROOT, environment, need_posix

SHORT = """\
rules: [campaign]
nations:
  france: {}
  britain: {}
  austria:
    at_war:
      - france   # since August
regions:
  x-todo: Italy
  St. Johann: {adjacent: Tyrol}
  Tyrol: {}
forces:
  guard: {nation: france, units: 6 infantry}
x-club: {night: Tuesday}
"""


def test_a_refusal_after_the_dice_is_no_way_to_roll_again(ulm):
    before = ulm.game.read_bytes()
    # With this modifier the attacker wins on any dice, so the choice always comes up.
    assert ulm.run("initiative grande danube --modifier +20 --stance flee").status == 1
    held = json.loads(ulm.journal.read_text("utf-8").splitlines()[-1])["chance"]["d6"]
    assert ulm.game.read_bytes() == before
    assert [die["value"] for die in ulm.json("initiative grande danube")["dice"]] == held


def test_the_log_points_out_a_seed_and_the_umpires_hand(ulm):
    ulm("avoid-battle danube grande --seed 31 --modifier '+9 luck'")
    assert "[seed 31] [umpire +9 luck]" in " ".join(ulm("log").split())


def test_paths_reach_into_shorthand(nap):
    nap.write(SHORT)
    assert nap.get("forces.guard.units.0.count") == 6
    nap("set forces.guard.units.0.cv 3")
    assert nap.get("forces.guard.units") == [{"type": "infantry", "cv": 3, "count": 6}]
    nap("set forces.guard.at 'st johann'")
    nap("remove region tyrol")
    assert nap.get("regions.St. Johann.adjacent") == []


def test_setting_a_list_keeps_the_entries_that_stay(nap):
    nap.write(SHORT)
    nap("set nations.austria.at_war france,britain")
    assert "      - france   # since August\n      - britain\n" in nap.game.read_text("utf-8")


def test_the_players_own_keys_are_not_things(nap):
    nap.write(SHORT)
    nap("set x-club.dues 007")
    assert (nap.get("regions.x-todo"), nap.get("x-club.dues")) == ("Italy", "007")
    assert "single value" in nap.fails("set x-club.night.a 3", status=2)
    assert "not among" in nap.fails("remove region x-todo", status=2)
    for key in ("notes", "x-ray", "''"):
        assert "cannot be an id" in nap.fails(f"add region {key}", status=2)


def test_one_added_unit_is_shown_alone(ulm):
    change = {"path": "forces.danube.units.3", "from": None, "to": {"type": "guard"}}
    assert ulm.json("add unit danube guard")["changes"] == [change]


def test_units_join_a_nested_roster(nap):
    nap("new --rules battalion")
    nap("add brigade blue suchet")
    nap("add unit suchet ligne large infantry")
    assert nap.get("armies.blue.brigades.suchet.units.ligne.is").startswith("large")
    nap("remove unit suchet ligne")
    assert nap.get("armies.blue.brigades.suchet.units") == {}


def test_a_new_json_game_is_json(nap):
    nap("new ulm -g game.json")
    assert json.loads((nap.folder / "game.json").read_text("utf-8"))["date"] == "1805-09"


def test_only_check_lists_every_error(nap):
    nap.write("rules: [campaign]\n" + "".join(f"key{n}: 1\n" for n in range(9)))
    assert nap.fails("status").splitlines()[2:] == ["And 7 more, which nap check lists."]
    assert len(nap.fails("check").splitlines()) == 9


def test_a_yaml_batch_goes_on_after_a_bad_request(nap):
    good = "- {do: roll, expression: d6, dice: [4]}\n"
    ran = nap.run("batch", good + "- {do: roll, do: roll}\n" + good)
    first, second, third = map(json.loads, ran.out.splitlines())
    assert (ran.status, first["total"], second["error"]["line"], third["total"]) == (1, 4, 2, 4)


def test_an_unreadable_request_still_has_its_id_echoed(nap):
    assert json.loads(nap.run("batch", '{"id": 17, "do": 1, "do": 2}').out)["id"] == 17


def test_nothing_goes_down_a_games_pipe_after_an_error(nap, monkeypatch):
    monkeypatch.setenv("NAP_GAME", "-")
    assert nap.run("production nobody --json", SHORT)[:2] == (2, "")


def shell(command):
    need_posix()
    return subprocess.run(
        ["bash", "-c", command], env=environment(), input=b"", capture_output=True
    )


@pytest.mark.parametrize("kilobytes", [1, 4, 6])
def test_a_disk_that_fills_leaves_both_files_as_they_were(ulm, kilobytes):
    ulm("production spain")
    before = ulm.game.read_bytes(), ulm.journal.read_bytes()
    done = shell(f"ulimit -f {kilobytes}; nap initiative grande danube --seed 1")
    assert (done.returncode, b"Nothing was changed" in done.stderr) == (1, True)
    assert (ulm.game.read_bytes(), ulm.journal.read_bytes()) == before
    assert ulm.json("initiative grande danube")["entry"] == 2


def test_a_report_that_cannot_be_written_says_that_the_ruling_stands(ulm):
    assert b"saved as #1" in shell("nap production spain > /dev/full").stderr
    assert shell("nap production france >&- <&-").stderr == b""


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("move", "campaign move"),
        ("avoid", "Did you mean avoid-battle?"),
        ("campaign avoid", "Did you mean avoid-battle?"),
        ("--terrain hills avoid-battle", "Facts go after"),
        ("avoid-battle --seed x", "must be a whole number"),
    ],
)
def test_a_slip_is_pointed_the_right_way(nap, line, said):
    assert said in nap.fails(line, status=2)


def test_the_api_tells_a_procedure_from_dice():
    assert (
        api.odds("Avoid_Battle", by="result").outcomes
        == api.odds("avoid-battle", by="result").outcomes
    )
    assert api.odds("dAv").chance(3) * 3 == 1
    with pytest.raises(api.UsageError, match="Did you mean"):
        api.odds("avoid-batle")
    with pytest.raises(api.UsageError, match="without a game"):
        api.adjudicate("avoid-battle", save=True)


def test_a_correction_that_leaves_an_illegal_position_is_refused(nap):
    shutil.copytree(ROOT / "tests/fixtures/format-1/land-battle", nap.folder, dirs_exist_ok=True)
    units = nap.get("battles.swabia.fight.attacker.units")
    fielded = next(key for key, unit in units.items() if unit.get("at"))
    path = f"battles.swabia.fight.attacker.units.{fielded}"
    assert fielded in nap.fails(f"set {path}.state destroyed", 2)
    assert nap.json(f"set {path}.at null")["warnings"] == []
    assert nap.json(f"set {path}.state destroyed")["warnings"] == []


def test_a_die_of_a_folded_step_is_asked_for_by_name(nap):
    armies = "--attacker-units cavalry --defender-units artillery --defender-command 5"
    assert " attacks " in nap.run(f"land battle {armies} --dice ask", "50\n" * 3).err


@pytest.mark.parametrize("columns", ["0", "1"])
@pytest.mark.parametrize("line", ["roll 2d6 --dice 3,4 -n", "odds 2d6", "status", "orders"])
def test_a_terminal_of_no_width_loses_no_digit(nap, monkeypatch, columns, line):
    def digits(width):
        monkeypatch.setenv("COLUMNS", width)
        return {letter for letter in nap(line) if letter.isdigit()}

    nap("new waterloo-1815")
    assert digits(columns) >= digits("80") != set()

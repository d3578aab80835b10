"""A ruling at the table: names, flags, dice, pipes and errors."""

import json

import pytest

from tests.support import EXAMPLES, modifiers

AVOID = "avoid-battle danube grande-armee"
ULM = (EXAMPLES / "ulm-1805.yaml").read_text(encoding="utf-8")


def test_a_ruling_reads_like_the_chart(ulm):
    assert ulm(f"{AVOID} --dice 2").splitlines() == [
        "Army of the Danube tries to avoid battle with Grande Armée in Swabia",
        "  +2      Hills",
        "  +1      Mack, command 3 ÷ 3",
        "  −4      Napoleon, command 12 ÷ 3",
        "  +1      Region controlled by its side",
        "  = 0     Only a natural 1 escapes, to Tyrol: 1 in 8 (12.5%)",
        "  d8: 2   It fails. There is a battle in Swabia.",
        "  A battle is due in Swabia",
        "Saved as #1 in game.yaml",
    ]


def test_the_json_report(ulm):
    report = ulm.json(f"{AVOID} --dice 2")
    assert report["procedure"] == "campaign.avoid-battle"
    assert {"terrain": "hills", "command": 3, "enemy_command": 12}.items() <= report[
        "facts"
    ].items()
    assert {"rule": "campaign.avoid-battle", "label": "Hills", "value": 2}.items() <= report[
        "steps"
    ][0].items()
    assert report["dice"] == [{"die": "d8", "value": 2}]
    battle = {"attacker": "grande-armee", "defender": "danube"}
    assert report["changes"] == [{"path": "battles.swabia", "from": None, "to": battle}]
    assert (report["outcome"]["result"], report["stand_ins"], report["saved"]) == (
        "battle",
        [],
        True,
    )


def test_a_step_that_is_not_whole_is_exact(nap):
    step = nap.json("avoid-battle --command 7 --dice 1")["steps"][1]
    assert (step["exact"], step["value"]) == ("7/3", pytest.approx(7 / 3))


def test_only_changed_lines_change(ulm):
    ulm(f"{AVOID} --dice 1")
    moved = ULM.replace("at: swabia   # should", "at: tyrol   # should")
    assert ulm.game.read_text(encoding="utf-8").replace("    from: swabia\n", "") == moved


@pytest.mark.parametrize(
    "names", ["DANUBE 'Grande Armée'", "'army of the danube' grande_armee", "dan gr"]
)
def test_names_in_any_spelling(ulm, names):
    report = ulm.json(f"avoid-battle {names} --dice 2")
    assert report["names"] == {"evader": "danube", "attacker": "grande-armee"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("avoid-battle danub3 grande", "Did you mean danube?"),
        ("production b", "bavaria or britain"),
        ("avoid-battle danube", "Missing ATTACKER"),
        (f"{AVOID} reserve", "takes 2 names"),
        ("avoid-batle", "Did you mean avoid-battle?"),
        ("preempt", "Did you mean impulse preempt"),
        ("campaign avoid-batle", "Did you mean avoid-battle?"),
        ("avoid-battle --comand 3", "--command"),
        ("avoid-battle --terrain hils", "Did you mean hills?"),
        ("avoid-battle --command 13", "--command: must be from 0 to 12, not 13"),
        ("avoid-battle --command 2.5", "whole number"),
        ("avoid-battle --seed x", "--seed"),
        (f"{AVOID} --dice 9", "A d8 shows 1 to 8, not 9"),
        (f"{AVOID} --dice 1,2", "Too many dice: 2 given, but the rule rolls only 1d8"),
        ("initiative grande danube --dice 1,2,3", "Too few dice"),
        (f"{AVOID} --modifier fog", "+1 fog"),
        (f"{AVOID} --cards 1/2", "Too many draws"),
        ("combat-cards jena --attacker france", "not corps"),
        (f"{AVOID} --no-game", "no game"),
    ],
)
def test_wrong_usage_is_named_and_changes_nothing(ulm, line, said):
    assert said in ulm.fails(line, status=2)


def test_an_error_is_json_too(ulm):
    ran = ulm.run("avoid-battle reserve grande --json")
    assert ran.status == 1
    assert json.loads(ran.out) == {"error": {"kind": "refused", "message": ran.err.strip()}}


def test_force_overrules_and_the_journal_says_so(ulm):
    assert "not together" in ulm.fails("avoid-battle reserve grande")
    ulm("avoid-battle reserve grande --force --note 'by agreement' --dice 8")
    assert "[forced] [note: by agreement]" in " ".join(ulm("log").split())


def test_options_may_come_first(ulm):
    assert (
        json.loads(ulm(f"--dice 1 --json -g game.yaml campaign {AVOID}"))["outcome"]["to"]
        == "tyrol"
    )


def test_the_game_comes_from_the_environment(nap, monkeypatch):
    monkeypatch.setenv("NAP_GAME", "club.yaml")
    nap("new ulm")
    assert nap.json(f"{AVOID} --dice 2")["game"] == "club.yaml"


def test_flags_alone_are_journalled_but_change_nothing(ulm):
    report = ulm.json("avoid-battle --terrain hills --dice 2")
    assert (report["saved"], report["entry"], report["given"]) == (False, 1, ["terrain"])
    assert "command" in report["assumed"]
    assert ulm.game.read_text(encoding="utf-8") == ULM


def test_a_flag_that_contradicts_the_game_is_a_what_if(ulm):
    assert "What-if, not saved: --terrain is hills" in ulm(f"{AVOID} --terrain mountains --dice 2")
    assert ulm.game.read_text(encoding="utf-8") == ULM
    assert ulm.json(f"{AVOID} --terrain mountains --dice 2 --write")["saved"]
    assert ulm.get("battles.swabia.defender") == "danube"


def test_a_flag_that_agrees_with_the_game_is_none(ulm):
    assert ulm.json(f"{AVOID} --terrain Hills --friendly-region --dice 2")["saved"]


def test_no_turns_a_fact_off(ulm):
    assert "Region controlled by its side" not in modifiers(
        ulm.json(f"{AVOID} --no-friendly-region")
    )


def test_a_dry_run_rolls_nothing_and_shows_the_odds(ulm):
    report = ulm.json(f"{AVOID} -n")
    assert (report["dice"], report["outcome"], report["saved"]) == ([], None, False)
    assert {row["outcome"]["result"]: row["p"] for row in report["odds"]} == {
        "battle": "7/8",
        "escaped": "1/8",
    }
    assert ulm.json(f"{AVOID} -n --dice 1")["changes"]
    assert not ulm.journal.exists()
    assert ulm.game.read_text(encoding="utf-8") == ULM


def test_the_umpires_modifier_favours_the_one_who_acts(ulm):
    report = ulm.json(f"{AVOID} --modifier '+3 fog' --modifier -1 --dice 2")
    assert (modifiers(report)["Umpire: fog"], report["outcome"]["result"]) == (3, "escaped")


def test_why_adds_the_rule_and_what_did_not_apply(ulm):
    text = ulm(f"{AVOID} --dice 2 --why")
    assert "+3      All cavalry" in text
    assert "Ruling: Thirds are kept exact." in text
    assert text.splitlines()[:-1] == ulm("log 1 --why").splitlines()[2:]


def test_a_seed_gives_the_dice_of_pythons_stable_stream(nap):
    # Random(1).random() begins 0.134, 0.847, 0.764, 0.255 in every Python.
    assert [die["value"] for die in nap.json("initiative --seed 1")["dice"]] == [1, 6, 5, 2]


def test_dice_are_asked_for(nap):
    ran = nap.run("initiative --dice ask --json", stdin="6 6\n1,1\n")
    assert json.loads(ran.out)["outcome"]["margin"] == 10
    assert "2d6 (Defender)" in ran.err


def test_a_game_passes_down_a_pipe(nap):
    traded = nap.run("-g - colonial-trade --dice 3,4", stdin=ULM)
    produced = nap.run("-g - production spain", stdin=traded.out)
    # 4 in hand, 7 less Britain's 3 from trade, and 3 + 2 + 2 from the regions.
    assert "spain:   {side: french, controlled: true, treasury: 15," in produced.out
    assert "Production of Spain" in produced.err
    assert list(nap.folder.iterdir()) == []


def test_a_pipe_gives_the_same_game_after_a_dry_run_and_nothing_after_an_error(nap):
    assert nap.run(f"-g - {AVOID} -n", stdin=ULM).out == ULM
    assert nap.run(f"-g - {AVOID} --dice 9 --json", stdin=ULM)[:2] == (2, "")


def test_what_the_game_leaves_out_is_unknown_not_zero(nap):
    nap("new generals-only")
    assert "--attacker-cavalry" in nap.fails("initiative napoleon charles", status=2)
    assert "--regions" in nap.fails("production austria --force", status=2)
    report = nap.json("avoid-battle hiller napoleon --dice 8")
    assert (report["dice"][0]["value"], report["outcome"]["result"]) == (8, "battle")
    assert any("--units" in warning for warning in report["warnings"])
    assert nap.json("initiative napoleon hiller --attacker-cavalry 2 --defender-cavalry 0")["saved"]

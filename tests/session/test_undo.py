"""Undo, redo, held dice and replay, through the command line."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import EXAMPLES

ROLL = "initiative grande-armee danube"
ULM = (EXAMPLES / "ulm-1805.yaml").read_bytes()


def test_undo_and_redo_name_what_they_changed(ulm):
    ulm("set nations.spain.treasury 9")
    assert "Spain: treasury 9 → 4" in ulm("undo")
    assert ulm.game.read_bytes() == ULM
    assert "Spain: treasury 4 → 9" in ulm("redo")
    assert [entry["kind"] for entry in ulm.json("log")] == ["set", "undo", "redo"]
    assert "nothing to redo" in ulm.fails("redo")


@pytest.mark.parametrize(
    "between",
    [
        "status",
        "set weather mud",
        "production austria",
        "roll 4d6",
        "initiative",
        f"{ROLL} --year 1799",
    ],
)
def test_undone_dice_come_back_whatever_came_between(ulm, between):
    first = ulm.json(ROLL)
    ulm("undo")
    ulm(between)
    again = ulm.json("initiative 'Grande Armée' dan --modifier +1 --stance defend")
    assert again["dice"] == first["dice"]
    assert again["undone_dice"] == {"entry": 1, "reused": True}


def test_undone_cards_come_back(nap):
    nap("new jena")
    first = nap.json("combat-cards jena --attacker france")["cards"]
    nap("undo")
    fewer = nap.json("combat-cards jena --attacker france --attacker-events -2")["cards"]
    nap("undo")
    assert (fewer[0]["cards"], fewer[1]) == (first[0]["cards"][:2], first[1])
    assert nap.json("combat-cards jena --attacker france")["cards"] == first


@pytest.mark.parametrize(
    ("flag", "by"),
    [("--reroll", "--reroll"), ("--seed 1", "a seed"), ("--dice 1,2,3,4", "typed dice")],
)
def test_fresh_dice_win_and_the_journal_says_so(ulm, flag, by):
    ulm(f"{ROLL} --dice 6,6,6,6")
    ulm("undo")
    assert ulm.json(f"{ROLL} {flag}")["undone_dice"] == {
        "entry": 1,
        "reused": False,
        "replaced_by": by,
    }
    assert f"[dice of #1 replaced by {by}]" in " ".join(ulm("log").split())


def test_a_dry_run_does_not_show_held_dice(ulm):
    ulm(ROLL)
    ulm("undo")
    assert ulm.json(f"{ROLL} -n")["dice"] == []


def test_undo_never_discards_a_hand_edit_silently(ulm):
    ulm("production austria")
    ulm.edit("weather: clear", "weather: mud")
    assert "--force" in ulm.fails("undo")
    assert "The weather is now clear (was mud)" in ulm("undo --force")
    ulm("redo")
    assert ulm.get("weather") == "mud"


@pytest.mark.parametrize("journal", [None, b'{"n":0,"kind":"snap', b"a shopping list\n"])
def test_a_bad_journal_never_stops_play(ulm, journal):
    ulm("production austria")
    ulm.journal.unlink() if journal is None else ulm.journal.write_bytes(journal)
    ulm("production spain")
    assert (ulm.get("nations.austria.treasury"), ulm.get("nations.spain.treasury")) == (21, 11)


def test_replay_names_a_ruling_that_differs(ulm):
    ulm("avoid-battle danube grande --dice 2")
    ulm("production spain")
    lines = ulm.journal.read_text(encoding="utf-8").splitlines()
    entry = json.loads(lines[1])
    entry["dice"][0]["value"] = 1
    lines[1] = json.dumps(entry, separators=(",", ":"))
    ulm.journal.write_text("\n".join(lines) + "\n", encoding="utf-8")
    ran = ulm.run("replay")
    assert ran.status == 1
    assert "outcome.result was battle, and is now escaped." in ran.out
    assert "Replayed 2 rulings: 1 differs." in ran.out


COMMANDS = [
    "avoid-battle danube grande",
    "avoid-battle reserve grande --force",
    "avoid-battle --terrain hills --modifier '+1 fog'",
    ROLL,
    "colonial-trade",
    "colonial-trade --british-squadrons 1 --write --force",
    "production spain",
    "campaign engage swabia",
    "land battle swabia",
    "roll 3d6!",
    "set nations.france.treasury 0",
    "set notes 'a: b # c'",
    "add unit reserve guard",
    "remove region tyrol",
    "undo",
    "redo",
]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(COMMANDS), min_size=3, max_size=8))
def test_any_sequence_replays_and_undoes_byte_for_byte(nap, commands):
    nap("new ulm-1805 --force")
    for seed, command in enumerate(commands):
        takes_dice = command.split()[0] not in ("set", "add", "remove", "undo", "redo")
        nap.run(f"{command} --seed {seed}" if takes_dice else command)
    assert nap.json("replay")["differences"] == []
    while nap.run("undo").status == 0:
        pass
    assert nap.game.read_bytes() == ULM

"""Putting odds or simulate before the last command."""

import pytest

AVOID = "avoid-battle danube grande-armee"
IDLE = "--auto -n --dry-run --why --note hurry --write --reroll"


@pytest.mark.parametrize("verb", ["odds", "simulate --runs 20"])
@pytest.mark.parametrize("subject", [AVOID, "table t.csv", "roll -1d6", "2d6 --label Weather"])
def test_a_rulings_options_change_nothing(ulm, verb, subject):
    (ulm.folder / "t.csv").write_text("d2,Result\n1,low\n2,high")
    before = ulm.game.read_bytes()
    assert ulm.json(f"{verb} {subject} --seed 1 {IDLE}") == ulm.json(f"{verb} {subject} --seed 1")
    assert ulm.game.read_bytes() == before


@pytest.mark.parametrize("subject", ["", "avoid-battle", "table"])
def test_they_stay_out_of_the_help(nap, subject):
    text = nap(f"odds {subject} --help")
    assert "--vary" in text
    assert not [flag for flag in ("--auto", "--note", "--seed", "--dice") if flag in text]


@pytest.mark.parametrize(
    "line", [f"odds {AVOID} --dice 3", "simulate 2d6 --dice ask", "odds combat-cards --cards 1/2"]
)
def test_given_dice_and_cards_are_refused(ulm, line):
    assert "take no --dice or --cards" in ulm.fails(line, 2)


@pytest.mark.parametrize("verb", ["odds", "simulate --runs 4", "simulate --runs 4 --jobs 2"])
def test_what_force_overrules_is_listed(nap, verb):
    line = "battalion recover --disruption 0"
    reason = nap.fails(f"{verb} {line}").strip()
    assert nap.json(f"{verb} {line} --force")["overruled"] == [reason]
    assert f"Overruled by the umpire: {reason}" in nap.run(f"{verb} {line} --force --csv").err


def test_a_name_is_not_taken_for_dice(nap):
    assert "put table before" in nap.fails("roll weather", 2)
    assert "--vary n=" in nap.fails("odds {n}d6", 2)
    assert nap.json("roll davk1 --dice 3")["total"] == 3

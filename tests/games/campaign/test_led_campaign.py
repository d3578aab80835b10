"""The month's sequence, the schedule, and the end of a led campaign."""

import pytest


def orders(nap):
    return [one["order"] for one in nap.json("orders")["orders"]]


@pytest.fixture
def danube(nap):
    nap("new danube-1809")
    nap("play --dice 1")
    return nap


def test_politics_come_before_the_moves_and_only_the_movers_move(danube):
    assert "political actions" in danube.fails("campaign move davout munich")
    danube("play 'end politics' --dice 1")
    assert danube.get("nations.france.activations") == 4
    assert "does not move in France's turn" in danube.fails("campaign move main-army vienna")
    danube("play 'bavarians to ratisbon'")
    assert danube.get("nations.france.activations") == 3


def test_a_detachment_is_one_line_and_a_defender_is_asked(danube):
    danube("play 'end politics' --dice 1")
    danube("play 'army-of-germany detach lannes also 2 infantry cv 2 to tyrol'")
    assert danube.get("forces.lannes.at") == "tyrol"
    report = danube.json("play 'end moves'")
    assert report["side"] == "allies" and orders(danube) == ["stand", "avoid battle"]


def test_nobody_enters_a_neutral_major_nation(nap):
    nap("new coalition-1805")
    nap("play 'end politics' --dice 1")
    assert "neutral Prussia" in nap.fails("play 'first-corps to magdeburg'")
    assert "first-corps to hesse" in orders(nap)


@pytest.mark.parametrize("rules", [", diplomacy, logistics]", "]"])
def test_france_wins_when_its_last_enemy_is_defeated(nap, rules):
    nap("new danube-1809")
    nap.edit(", diplomacy, logistics]", rules)
    nap("set nations.austria.defeated true")
    report = nap.json("play --seat all=random --seed 2")
    assert report["result"]["winner"] == "french" and nap.get("date") == "1809-04"


def test_a_force_that_is_not_listed_cannot_be_led(nap):
    nap("new danube-1809")
    nap.edit("generals: [], units: [3 militia]", "generals: []")
    assert "forces.landwehr needs" in nap.fails("play")


def test_the_schedule_is_shown_and_happens_once_on_its_date(nap):
    nap("new russia-1812")
    assert "Prussia changes sides." in nap("status")
    nap("set date 1812-07")
    assert "No scheduled event" in nap.fails("campaign schedule")
    nap("campaign turn")
    assert nap.get("forces.kutuzov.at") == "moscow"
    assert "No scheduled event" in nap.fails("campaign schedule")
    nap("set date 1813-02")
    nap("campaign schedule")
    assert nap.get("nations.prussia.side") == "allies"
    assert set(nap.get("nations.prussia.at_war")) >= {"france"}
    assert "prussia" not in nap.get("nations.russia.at_war")
    assert nap.get("forces.davout.at") != "konigsberg"


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (
            "buda:      {owner: austria",
            "buda:      {owner: austria, capital: true",
            "no such capital",
        ),
        ("regions:\n", "regions:\n  atlantis: {adjacent: []}\n", "no force can reach it"),
        ("{vienna:", "{viena:", "is not on the map"),
    ],
)
def test_check_warns_of_what_cannot_work(nap, old, new, warning):
    nap("new danube-1809")
    assert nap.json("check")["warnings"] == []
    nap.edit(old, new)
    assert warning in " ".join(nap.json("check")["warnings"])


def test_check_warns_when_nobody_is_controlled(nap):
    nap("new danube-1809")
    nap.write(nap.game.read_text(encoding="utf-8").replace("controlled: true", "controlled: false"))
    assert "nobody has a turn" in " ".join(nap.json("check")["warnings"])

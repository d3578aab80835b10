from fractions import Fraction

import pytest

from tests.games.campaign.boards import force, start, state
from tests.support import odds, outcome

TRADE = "economy.colonial-trade"


def treasuries(nap):
    return {key: nation.treasury for key, nation in state(nap).nations.items()}


@pytest.mark.parametrize(
    ("british", "french", "wars", "shares"),
    [
        (3, 2, (False, False), (0, 0, 7)),
        (3, 2, (True, False), (3, 0, 4)),
        (3, 2, (False, True), (0, 2, 5)),
        (6, 2, (True, True), (6, 1, 0)),
        (8, 2, (True, True), (7, 0, 0)),
    ],
)
def test_britain_takes_first_and_then_france(british, french, wars, shares):
    facts = {
        "british_squadrons": british,
        "french_squadrons": french,
        "britain_at_war": wars[0],
        "france_at_war": wars[1],
    }
    result = outcome(TRADE, facts, [3, 4])
    assert (result["britain"], result["france"], result["spain"]) == shares


def test_trade_is_two_dice_and_none_without_a_port():
    assert odds(TRADE, {}, "total")[7] == Fraction(1, 6)
    assert outcome(TRADE, {"port_lost": True}, [])["total"] == 0


@pytest.mark.parametrize(
    ("changes", "route", "spain"),
    [
        ({}, "biscay", 4),
        ({"fleets__nelson__squadrons": 3}, "biscay", 4),
        ({"fleets__nelson__squadrons": 2}, "atlantic", 5),
        ({"regions__asturias__owner": "france"}, "atlantic", 2),
    ],
)
def test_the_route_that_leaves_spain_most(nap, changes, route, spain):
    assert start(nap, **changes).json("colonial-trade --dice 3,4")["outcome"]["route"] == route
    assert (treasuries(nap)["spain"], treasuries(nap)["britain"]) == (4 + spain, 27 - spain)


def test_spain_must_own_the_port(nap):
    start(nap, regions__asturias__owner="france")
    assert "does not own Asturias" in nap.fails("colonial-trade --route biscay")
    start(nap, regions__asturias__owner="france", regions__western_spain__owner="britain")
    assert nap.json("colonial-trade")["dice"] == []


def test_trade_comes_once_in_september_and_france_rolls_for_an_idle_spain(nap):
    assert "comes in September" in start(nap, date="1805-12").fails("colonial-trade")
    assert "rolled by France" in start(nap, nations__spain__controlled=False)("colonial-trade")
    assert "already been rolled" in nap.fails("colonial-trade")


def points(nation, **facts):
    return outcome("economy.production", {"nation": nation, **facts})["points"]


@pytest.mark.parametrize(
    ("capital", "nation", "worth"),
    [
        ("paris", "france", (12, 3, 6)),
        ("london", "britain", (12, 3, 6)),
        ("berlin", "prussia", (12, 3, 6)),
        ("vienna", "austria", (10, 2, 5)),
        ("st-petersburg", "russia", (3, 1, 2)),
        ("moscow", "russia", (3, 1, 2)),
        ("madrid", "spain", (3, 1, 2)),
        ("constantinople", "ottomans", (3, 3, 2)),
    ],
)
def test_what_a_capital_is_worth(capital, nation, worth):
    assert tuple(points(n, capitals=[capital]) for n in (nation, "ottomans", "bavaria")) == worth


@pytest.mark.parametrize(
    ("nation", "facts", "total"),
    [
        ("france", {"regions": 3}, 6),
        ("ottomans", {"regions": 3}, 3),
        ("france", {"north_africa": 3}, 3),
        ("france", {"egypt": True}, 2),
        ("ottomans", {"egypt": True}, 2),
        ("austria", {"charles_at_home": True}, 3),
        ("russia", {"charles_at_home": True}, 0),
        ("ottomans", {"regions": 9, "at_peace": True}, 10),
        ("ottomans", {"regions": 10, "at_peace": True}, 12),
        ("austria", {"regions": 1, "charles_at_home": True, "at_peace": True}, 6),
        ("spain", {"regions": 1, "colonial": 8, "at_peace": True}, 12),
    ],
)
def test_other_income(nation, facts, total):
    assert points(nation, **facts) == total


@pytest.mark.parametrize(
    ("changes", "total"),
    [
        ({}, 15),  # Vienna 10, Tyrol 2, Charles 3; Swabia is occupied
        ({"forces__grande_armee__at": "baden"}, 17),
        ({"forces__grande_armee__units": []}, 17),
        ({"regions__tyrol__revolt": True}, 13),
        ({"forces__reserve__at": "swabia"}, 12),
        (
            {
                "forces__reserve__at": "tyrol",
                "regions__tyrol": {"owner": "britain", "home": "austria"},
            },
            10,
        ),
    ],
)
def test_production_reads_the_map(nap, changes, total):
    start(nap, **changes)("production austria")
    assert treasuries(nap)["austria"] == 6 + total


def test_production_comes_once_and_only_in_a_round(nap):
    assert "it is October" in start(nap, date="1805-10").fails("production austria")
    start(nap)("production austria")
    assert "already produced" in nap.fails("production austria")


def test_colonial_points_raise_the_peace_bonus_but_are_paid_once(nap):
    start(nap, nations__spain__at_war=[], nations__britain__at_war=["france"])(
        "economy round --dice 4,4"
    )
    assert treasuries(nap)["spain"] == 4 + 18  # 3 + 2 + 2 + 8, and a fifth of 15


def test_a_game_of_generals_only_takes_its_holdings_from_flags(nap):
    start(nap, "generals-only", date="1809-09")
    assert "--capitals" in nap.fails("production austria", 2)
    assert "nap production" in nap.fails("economy round")
    nap("production austria --capitals vienna --regions 4")
    nap("colonial-trade --dice 2,2")
    assert (treasuries(nap)["austria"], treasuries(nap)["spain"]) == (18, 4)


def test_the_round_goes_in_order(nap):
    start(nap, "europe-1805", date="1805-09", forces__raid=force("britain", "asturias", "guard"))
    report = nap.json("economy round --dice 3,4,5")
    order = ["france", "britain", "prussia", "russia", "ottomans", "austria", "spain"]
    assert list(report["outcome"]["points"])[:7] == order
    assert report["outcome"]["points"]["ottomans"] == 18  # 3 + 7 + Egypt 2 + Africa 3, and a fifth
    assert (report["outcome"]["trade"], report["outcome"]["partisans"]) == (7, 4)
    rules = [
        rule
        for rule in dict.fromkeys(step["rule"] for step in report["steps"])
        if rule != "economy.round"
    ]
    assert rules == [TRADE, "economy.production", "campaign.insurrection"]
    assert "already been played" in nap.fails("economy round")


def test_the_round_skips_what_is_done_and_keeps_its_season(nap):
    start(nap, date="1805-12")("production france")
    result = nap.json("economy round")["outcome"]
    assert (result["trade"], "france" in result["points"]) == (None, False)
    assert "Production comes in" in start(nap, date="1805-11").fails("economy round")


def test_britain_alone_subsidises_and_never_an_enemy(ulm):
    assert "Only Britain" in ulm.fails("economy subsidy austria prussia 1")
    assert "pays no enemy" in ulm.fails("economy subsidy britain spain 1")
    assert "itself" in ulm.fails("economy subsidy britain britain 1")
    assert "no debt" in ulm.fails("economy subsidy britain austria 21 --force")
    ulm("economy subsidy britain austria --points 20")
    assert (treasuries(ulm)["britain"], treasuries(ulm)["austria"]) == (0, 26)
    assert (
        outcome("economy.subsidy", {"receiver": "russia", "points": 5, "treasury": 8})["treasury"]
        == 3
    )


def test_a_game_that_lists_no_nations_can_be_paid(nap):
    start(nap, nations=None)("colonial-trade --dice 3,4")
    assert (treasuries(nap)["spain"], treasuries(nap)["bavaria"]) == (7, 0)

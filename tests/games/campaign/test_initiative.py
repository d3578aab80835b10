import pytest

from tests.games.campaign.boards import force, start, state
from tests.support import outcome

DO, AT_ULM = "campaign.initiative", "initiative grande-armee danube --dice 3,3,3,3 -n"


@pytest.mark.parametrize(
    ("margin", "effect", "routed"),
    [
        (4, "secret-setup", 0),
        (5, "open-setup", 0),
        (6, "open-setup", 0),
        (7, "tactical-surprise", 3),
        (8, "tactical-surprise", 3),
        (9, "strategic-surprise", 5),
    ],
)
def test_the_margin_gives_the_effect_and_routs_round_up(margin, effect, routed):
    result = outcome(DO, {"attacker": {"cavalry": margin}, "defender": {"units": 9}}, [3, 3, 3, 3])
    assert (result["margin"], result["effect"], result["routed"]) == (margin, effect, routed)


def test_a_tie_leaves_the_attack_to_the_mover_and_a_winner_chooses():
    tie = outcome(DO, {}, [3, 4, 4, 3])
    assert (tie["winner"], tie["attacks"]) == ("none", "attacker")
    assert outcome(DO, {}, [1, 1, 2, 2], choices={"stance": "attack"})["attacks"] == "defender"
    assert outcome(DO, {}, [2, 2, 1, 1], choices={"stance": "defend"})["attacks"] == "defender"


@pytest.mark.parametrize(
    ("year", "side", "margin"),
    [
        (1799, {"french": True}, 0),
        (1800, {"french": True}, 1),
        (1812, {"french": True}, 1),
        (1813, {"french": True}, 0),
        (1805, {"general": 2}, 2),
        (1805, {"cavalry": 3}, 3),
        (1805, {"friendly_region": True}, 1),
        (1805, {"in_supply": True}, 1),
    ],
)
def test_each_modifier(year, side, margin):
    assert outcome(DO, {"year": year, "attacker": side}, [3, 3, 3, 3])["margin"] == margin


@pytest.mark.parametrize(
    ("nation", "general", "date", "bonus"),
    [
        ("austria", {"name": "Mack"}, "1805-09", 2),
        ("austria", {"name": "Archduke Charles"}, "1805-09", 3),
        ("britain", {"name": "Wellington"}, "1805-09", 3),
        ("prussia", {"name": "Blücher"}, "1813-07", 2),
        ("prussia", {"name": "Blücher"}, "1813-08", 3),
        ("austria", {"name": "Mack", "initiative": 4}, "1805-09", 4),
    ],
)
def test_a_generals_bonus(nap, nation, general, date, bonus):
    start(
        nap,
        date=date,
        forces__danube__nation=nation,
        forces__danube__generals=[general],
        nations__prussia__at_war=["france"],
    )
    facts = nap.json(AT_ULM)["facts"]
    assert (facts["attacker"]["general"], facts["defender"]["general"]) == (4, bonus)


def test_irregulars_count_and_heavy_cavalry_does_not(nap):
    start(nap, forces__danube__units=["2 cossacks", "cavalry", "4 heavy-cavalry"])
    assert nap.json(AT_ULM)["facts"]["defender"]["cavalry"] == 3


@pytest.mark.parametrize(
    ("changes", "fact", "holds"),
    [
        ({}, "friendly_region", True),
        ({"regions__swabia__revolt": True}, "friendly_region", False),
        ({}, "in_supply", True),
        ({"forces__ney": force("france", "tyrol", "infantry")}, "in_supply", False),
        ({"regions__tyrol__owner": "prussia"}, "in_supply", False),
        ({"regions__swabia__owner": "france"}, "in_supply", True),
        ({"forces__danube__in_supply": False}, "in_supply", False),
        ({"regions__tyrol__owner": "prussia", "nations__austria__minor": True}, "in_supply", True),
    ],
)
def test_the_map_gives_the_ground_and_the_supply(nap, changes, fact, holds):
    assert start(nap, **changes).json(AT_ULM)["facts"]["defender"][fact] is holds


def test_all_defenders_count_but_only_the_attackers_main_body(nap):
    start(
        nap,
        forces__late=force("france", "swabia", "5 light-cavalry", **{"from": "munich"}),
        forces__alongside=force("france", "swabia", "light-cavalry", **{"from": "baden"}),
        forces__jellacic=force("austria", "swabia", "2 light-cavalry"),
    )
    facts = nap.json(AT_ULM)["facts"]
    assert (facts["attacker"]["cavalry"], facts["defender"]["cavalry"]) == (3, 3)


def test_it_is_recorded_and_rolled_once(ulm):
    ulm("initiative grande-armee danube --dice 6,6,1,1")
    assert state(ulm).battles["swabia"].initiative.routed == 5
    assert "already been rolled" in ulm.fails("initiative grande-armee danube")


def test_a_game_of_generals_only_needs_the_cavalry(nap):
    nap("new generals-only")
    assert "--attacker-cavalry" in nap.fails("initiative napoleon charles", 2)
    flags = "--attacker-cavalry 1 --defender-cavalry 0 --dice 3,3,3,3"
    assert nap.json(f"initiative napoleon charles {flags}")["outcome"]["margin"] == 3

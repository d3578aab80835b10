from fractions import Fraction
from itertools import permutations, product

import pytest

from tests.support import odds, outcome, ruling

HITS_ON = {"artillery": 1, "cavalry": 2, "infantry": 3}


def hits(units, dice, commander=False, **request):
    facts = {"units": units, "commander": commander}
    return outcome("cardless.volley", facts, dice, **request)["hits"]


def land(attacker, defender, **more):
    return {"attacker": {"units": attacker, **more}, "defender": {"units": defender}}


def sea(attacker, defender, **more):
    return {"attacker": {"fleets": attacker, **more}, "defender": {"fleets": defender}}


def result(winner, attacker, defender, withdrew=None):
    left = {"attacker_left": attacker, "defender_left": defender}
    return {"winner": winner, **left, "withdrew": withdrew}


@pytest.mark.parametrize("arm", HITS_ON)
def test_each_arm_hits_on_its_number_and_a_special_unit_also_on_4(arm):
    assert [face for face in range(1, 7) if hits([arm], [face])] == [HITS_ON[arm]]
    assert [face for face in range(1, 7) if hits([f"special-{arm}"], [face])] == [HITS_ON[arm], 4]


@pytest.mark.parametrize(
    ("units", "commander", "dice"),
    [(1, False, 1), (1, True, 2), (3, False, 3), (3, True, 4), (4, True, 4), (5, False, 4)],
)
def test_a_die_for_each_unit_and_the_commander_up_to_four(units, commander, dice):
    facts = {"units": ["infantry"] * units, "commander": commander}
    assert len(ruling("cardless.volley", facts, seed=1)["dice"]) == dice


def test_a_unit_takes_one_die_unless_the_option_is_on():
    assert hits(["infantry"], [3, 3], True) == 1
    option = {"cardless.volley": {"many_hits_per_unit": True}}
    assert hits(["infantry"], [3, 3], True, house_rules=option) == 2


def test_the_matching_is_the_best_of_all_that_are_possible():
    units = ["special-infantry", "special-cavalry", "infantry"]
    faces = [{3, 4}, {2, 4}, {3}]
    best = [
        max(sum(die in on for die, on in zip(o, faces, strict=True)) for o in permutations(dice))
        for dice in product(range(1, 7), repeat=3)
    ]
    expected = {n: Fraction(best.count(n), 216) for n in range(4)}
    assert odds("cardless.volley", {"units": units}, "hits") == expected


def test_the_umpires_modifier_adds_dice_for_the_attacker():
    assert hits(["infantry", "cavalry"], [6, 6, 2], modifiers=["+1 ridge"]) == 1
    fought = outcome("cardless.sea-battle", sea(1, 1), [1, 5, 1], modifiers=["+1 wind"])
    assert fought == result("attacker", 1, 0)


def test_the_umpire_adds_at_most_12_dice():
    report = ruling("cardless.volley", {"units": ["infantry"]}, modifiers=["+9999"], seed=1)
    assert len(report["dice"]) == 13


def test_volleys_are_simultaneous():
    assert outcome("cardless.battle", land(["infantry"], ["cavalry"]), [3, 2]) == result(
        "none", 0, 0
    )


def test_rounds_go_on_until_a_side_has_no_units():
    facts = land(["infantry"], ["cavalry"])
    assert outcome("cardless.battle", facts, [6, 6, 5, 2]) == result("defender", 0, 1)
    assert odds("cardless.battle", facts, "winner") == {
        "attacker": Fraction(5, 11),
        "defender": Fraction(5, 11),
        "none": Fraction(1, 11),
    }


def losses_to(units, count, **choices):
    """What the attacker gives up to so many hits in one round."""
    dice = [6] * min(4, len(units)) + [3] * count + [6] * (4 - count)
    choices["withdraw"] = ["attacker"]
    report = ruling("cardless.battle", land(units, ["infantry"] * 4), dice, choices=choices)
    return [made["answer"] for made in report["choices"] if made["choice"] == "attacker_loses"]


@pytest.mark.parametrize(
    ("units", "lost"),
    [
        ("special-infantry,special-infantry,artillery", ["artillery"]),
        ("infantry,artillery,artillery", ["artillery", "infantry"]),
        ("artillery,cavalry,infantry", ["infantry", "cavalry"]),
        ("special-cavalry,special-cavalry,cavalry,infantry", ["infantry"]),
        ("special-infantry,special-artillery,special-artillery", ["special-artillery"]),
    ],
)
def test_doctrine_chooses_each_loss_afresh(units, lost):
    assert losses_to(units.split(","), len(lost)) == lost


def test_the_owner_may_choose_its_losses():
    units = ["infantry", "special-cavalry"]
    assert losses_to(units, 1, attacker_loses=["special-cavalry"]) == ["special-cavalry"]


def test_a_side_that_withdraws_leaves_the_field_to_the_other():
    facts, orders = land(["infantry"], ["cavalry"]), {"withdraw": ["nobody", "defender"]}
    fought = outcome("cardless.battle", facts, [6, 6, 6, 6], choices=orders)
    assert fought == result("attacker", 1, 1, "defender")


def test_a_standing_order_withdraws_at_its_number_and_not_above():
    fought = outcome("cardless.sea-battle", sea(3, 1, withdraws_at=1), [1, 1, 1, 5, 1, 1, 5])
    assert fought == result("defender", 1, 1, "attacker")


def test_odds_follow_a_withdrawal():
    # One round: the attacker wins only by sinking the enemy, which both its dice miss 4 in 9.
    expected = {"attacker": Fraction(5, 9), "defender": Fraction(4, 9)}
    assert odds("cardless.sea-battle", sea(2, 1, withdraws_at=2), "winner") == expected
    orders = {"withdraw": ["attacker"]}
    assert odds("cardless.sea-battle", sea(2, 1), "winner", choices=orders) == expected


def test_odds_follow_a_withdrawal_after_the_second_round():
    orders = {"withdraw": ["nobody", "attacker"]}
    chances = odds("cardless.sea-battle", sea(1, 1), "withdrew", choices=orders)
    assert chances["attacker"] == Fraction(4, 9) ** 2


def test_fleets_hit_on_5_or_6():
    assert outcome("cardless.sea-battle", sea(1, 1), [4, 4, 5, 4]) == result("attacker", 1, 0)
    assert outcome("cardless.sea-battle", sea(1, 1), [4, 6]) == result("defender", 0, 1)


def test_every_fleet_rolls_unless_the_cap_is_on():
    assert outcome("cardless.sea-battle", sea(5, 1), [1, 1, 1, 1, 5, 1])["attacker_left"] == 5
    option = {"cardless.sea-battle": {"sea_dice_cap": True}}
    capped = outcome("cardless.sea-battle", sea(5, 1), [1, 1, 1, 5, 5], house_rules=option)
    assert capped["attacker_left"] == 4


@pytest.fixture
def bavaria(nap):
    nap.write("""
format: 1
rules: [cardless]
powers: {france: {}, austria: {}, britain: {}, russia: {}}
provinces:
  bavaria: {adjacent: [tyrol]}
  tyrol: {}
  poland: {}
  adriatic: {sea: true}
armies:
  rhine: {power: france, at: bavaria, units: [infantry, cavalry]}
  danube: {power: austria, at: bavaria, units: [infantry]}
  expedition: {power: britain, at: bavaria, commander: Moore, units: [infantry]}
navy:
  toulon: {power: france, at: adriatic}
  trieste: {power: austria, at: adriatic}
  malta: {power: britain, at: adriatic}
declared:
  bavaria: {attacker: france, defender: austria}
  adriatic: {attacker: france, defender: austria}
""")
    return nap


def test_a_third_power_stays_out_unless_it_lends_its_army(bavaria):
    bavaria("cardless battle bavaria --dice 3,6,6")
    assert bavaria.get("armies.danube.units") == []
    assert bavaria.get("armies.expedition.units") == ["infantry"]
    assert list(bavaria.get("declared")) == ["adriatic"]


def test_a_lent_army_fights_and_dies_as_the_sides_own(bavaria):
    lent = "cardless battle bavaria --defender-ally britain --dice 3,6,6,3,3"
    assert bavaria.json(f"{lent} --loss-from expedition")["outcome"] == result("defender", 0, 1)
    assert bavaria.get("armies.danube.units") == ["infantry"]
    assert bavaria.get("armies.expedition.units") == []
    assert bavaria.get("armies.expedition.power") == "britain"


def test_a_sides_own_fleet_sinks_before_a_lent_one(bavaria):
    bavaria("cardless sea-battle adriatic --defender-ally britain --dice 5,1,6")
    assert list(bavaria.get("navy")) == ["malta"]


def test_a_side_withdraws_to_the_province_named(bavaria):
    bavaria("cardless battle bavaria --dice 6,6,6 --withdraw defender --to tyrol")
    assert [bavaria.get(f"armies.{key}.at") for key in ("rhine", "danube")] == ["bavaria", "tyrol"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("battle bavaria --attacker-ally russia", "Russia has nothing in Bavaria"),
        ("battle bavaria --attacker-ally austria", "only a third power"),
        ("battle bavaria --attacker-ally britain --defender-ally britain", "both sides"),
        ("battle bavaria --to poland", "Poland does not adjoin Bavaria"),
        ("battle adriatic", "nap cardless sea-battle"),
        ("battle tyrol", "No enemies face each other"),
    ],
)
def test_refused_battles(bavaria, words, reason):
    assert reason in bavaria.fails(f"cardless {words}")


def test_an_undeclared_battle_needs_the_umpire(bavaria):
    bavaria.edit("  bavaria: {attacker: france, defender: austria}\n", "")
    assert "No battle is declared" in bavaria.fails("cardless battle bavaria")
    assert bavaria.json("cardless battle bavaria --force --dice 3,6,6")["saved"]


def test_unlisted_units_are_asked_for_and_not_taken_as_none(bavaria):
    bavaria.edit(", units: [infantry, cavalry]", "")
    assert "--attacker-units" in bavaria.fails("cardless battle bavaria", 2)
    bavaria("cardless battle bavaria --attacker-units infantry --dice 3,6")
    assert bavaria.get("armies.danube.units") == []


def test_a_volley_takes_an_army_from_the_game(bavaria):
    assert bavaria.json("cardless volley expedition --dice 6,3")["outcome"] == {"hits": 1}

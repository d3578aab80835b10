from fractions import Fraction

import pytest

from tests.games.campaign.boards import force, roster, stand_ins, start, state
from tests.support import odds, outcome

FROM_MUNICH, FROM_BADEN = {"from": "munich"}, {"from": "baden"}
EVEN = "3,3,3,3"


@pytest.mark.parametrize(
    ("facts", "rounds"),
    [
        ({}, [3, 2, 1, 1, 0, 0]),
        ({"corps_card": True}, [2, 1, 1, 0, 0, 0]),
        ({"corps_card": True, "napoleon": True}, [1, 1, 0, 0, 0, 0]),
        ({"weather": "mud"}, [3, 3, 2, 1, 1, 0]),
        ({"weather": "extreme-winter"}, [3, 3, 3, 2, 1, 1]),
    ],
)
def test_when_a_group_arrives(facts, rounds):
    assert [outcome("campaign.reinforce", facts, [die])["round"] for die in range(1, 7)] == rounds


def test_reinforcement_reads_the_game(nap):
    start(nap, weather="mud", forces__ney=force("france", "swabia", "guard", **FROM_MUNICH))
    nap('campaign card france "Corps d\'Armée"')
    facts = nap.json("campaign reinforce ney --dice 1")["facts"]
    assert facts == {"corps_card": True, "napoleon": True, "weather": "mud"}
    assert "defends" in nap.fails("campaign reinforce danube")


@pytest.mark.parametrize(
    ("units", "size", "board"),
    [
        (0, "small-action", "none"),
        (1, "skirmish", "line"),
        (5, "skirmish", "line"),
        (6, "major", "line"),
        (7, "major", "line"),
        (8, "major", "lanes"),
    ],
)
def test_the_smaller_side_gives_the_size(units, size, board):
    for facts in ({"units": units, "enemy_units": 20}, {"units": 20, "enemy_units": units}):
        assert outcome("campaign.battle-size", facts) == {"size": size, "board": board}


def test_always_line(nap):
    assert start(nap).json("campaign battle-size swabia")["outcome"]["board"] == "lanes"
    start(nap, house_rules={"campaign": {"always_line": True}})
    assert nap.json("campaign engage swabia")["outcome"]["board"] == "line"


def test_engage_rolls_in_order_and_records_every_force(nap):
    start(
        nap,
        forces__ney=force("france", "swabia", "2 infantry", **FROM_MUNICH),
        forces__wrede=force("bavaria", "swabia", "infantry", **FROM_MUNICH),
        forces__soult=force("france", "swabia", "infantry", **FROM_BADEN),
        forces__davout=force("france", "swabia", "infantry", forced_march=True, **FROM_BADEN),
        forces__moore=force("britain", "swabia", "infantry"),
        forces__onlookers=force("prussia", "swabia", "infantry"),
        tables={
            "terrain": {
                "dice": "d6",
                "columns": ["plains", "hills"],
                "rows": {"1-3": ["a", "ridge"], "4-6": ["b", "defile"]},
            }
        },
    )
    report = nap.json("campaign engage swabia --dice 1,4,6,6,1,1,5")
    battle = state(nap).battles["swabia"]
    assert (battle.attacker, battle.with_attacker) == ("grande-armee", ("soult",))
    assert battle.arrivals == {"ney": 2, "wrede": 2, "davout": 0}
    assert battle.forces_of("defender") == ("danube", "moore")
    assert (battle.size, battle.board, battle.terrain) == ("major", "lanes", "defile")
    assert (battle.initiative.effect, battle.initiative.routed) == ("strategic-surprise", 5)
    steps = [rule.partition(".")[2] for rule in dict.fromkeys(s["rule"] for s in report["steps"])]
    assert [s for s in steps if s != "engage"] == ["reinforce", "battle-size", "initiative"]


def test_only_the_main_body_gives_the_size(nap):
    start(nap, forces__ney=force("france", "swabia", "5 infantry", **FROM_MUNICH))
    result = nap.json(f"campaign engage swabia --main ney --dice 6,{EVEN}")["outcome"]
    assert (result["size"], result["arrivals"]) == ("skirmish", {"grande-armee": 0})


def test_a_forced_march_is_the_main_body_only_alone(nap):
    start(nap, forces__grande_armee__forced_march=True)
    assert nap.json(f"campaign engage swabia --dice {EVEN} -n")["outcome"]["arrivals"] == {}
    start(
        nap,
        forces__grande_armee__forced_march=True,
        forces__ney=force("france", "swabia", "infantry", **FROM_MUNICH),
    )
    assert "forced march" in nap.fails("campaign engage swabia --main grande-armee")
    nap("campaign engage swabia")
    assert state(nap).battles["swabia"].attacker == "ney"


def test_engage_keeps_an_initiative_that_is_already_rolled(ulm):
    ulm("initiative grande-armee danube --dice 1,1,6,6")
    report = ulm.json("campaign engage danube")
    assert (report["dice"], report["outcome"]["initiative"]) == ([], "defender")
    assert report["outcome"]["terrain"] is None


def test_each_battle_is_fought_to_its_end_before_the_next(nap):
    start(nap, forces__ney=force("france", "vienna", "infantry", **FROM_MUNICH))
    assert "No enemies meet in Paris" in nap.fails("campaign engage paris")
    nap("campaign engage vienna")
    assert "already set" in nap.fails("campaign engage vienna")
    assert "to its end" in nap.fails("campaign engage swabia")
    assert nap.json("status")["due"][0] == "nap land battle vienna"
    nap("campaign result vienna --winner defender")
    nap("campaign engage swabia")


def test_a_battle_in_a_game_of_generals_only(nap):
    nap("new generals-only")
    assert "name its enemy" in nap.fails("campaign engage napoleon")
    nap("initiative napoleon charles --attacker-cavalry 2 --defender-cavalry 1")
    assert "--units" in nap.fails("campaign engage napoleon charles", 2)
    report = nap.json("campaign engage napoleon charles --units 9 --enemy-units 7")
    assert report["outcome"]["size"] == "major"
    nap("campaign result napoleon --winner attacker")
    assert (state(nap).battles, len(state(nap).forces)) == ({}, 5)


def test_generals_against_generals_roll_again_on_a_tie():
    do = "campaign.small-action"
    assert outcome(do, {}, [4, 4, 2, 3]) == {"loser": "attacker", "generals_lost": 0}
    assert outcome(do, {}, [3, 2])["loser"] == "defender"
    assert odds(do, {}, "loser") == {"attacker": Fraction(1, 2), "defender": Fraction(1, 2)}


def test_generals_against_troops_lose_and_each_is_at_risk(nap):
    start(nap, forces__danube=force("austria", "swabia", generals=["Mack", "Ferdinand"]))
    report = nap.json("campaign engage swabia --dice 10,11")
    danube = state(nap).forces["danube"]
    assert ([one.name for one in danube.generals], danube.at) == (["Ferdinand"], "tyrol")
    assert (state(nap).battles, report["outcome"]["winner"]) == ({}, "attacker")
    assert stand_ins(report) == ["campaign.small-action.general_lost"]


def test_a_small_action_can_leave_nobody_to_retreat(nap):
    start(nap, forces__grande_armee=force("france", "swabia", generals=["Napoleon"], **FROM_BADEN))
    nap("campaign small-action swabia --dice 1")
    game = state(nap)
    assert "grande-armee" not in game.forces
    assert (game.game_over, game.nations["france"].victory_points) == ("Napoleon has fallen", -100)


def test_troops_on_both_sides_make_no_small_action(ulm):
    assert "Both sides have troops" in ulm.fails("campaign small-action swabia")


def test_a_beaten_attacker_goes_back_with_its_late_groups(nap):
    start(nap, forces__ney=force("france", "swabia", "infantry", **FROM_MUNICH))
    nap(f"campaign engage swabia --dice 1,{EVEN}")
    assert "goes back to Baden" in nap.fails("campaign retreat swabia --beaten attacker --to tyrol")
    nap("campaign retreat swabia --beaten attacker")
    assert {state(nap).forces[key].at for key in ("grande-armee", "ney")} == {"baden"}
    assert state(nap).battles == {}


def crossroads(nap, **links):
    """Mack at the hub, attacked from the west. North is 1 step from there; east and south 2."""
    links = {"hub": ["west", "north", "east", "south"], "north": ["west", "east", "south"]} | links
    names = ("hub", "west", "north", "east", "south", "vienna")
    regions = {
        name: {"owner": "austria", "capital": name == "vienna", "adjacent": links.get(name, [])}
        for name in names
    }
    forces = {
        "ney": force("france", "hub", "infantry", **{"from": "west"}),
        "mack": force("austria", "hub", "infantry"),
    }
    return start(nap, regions=regions, forces=forces, fleets=None)


@pytest.mark.parametrize(
    ("links", "to"),
    [
        ({"vienna": ["south"]}, "south"),
        ({"vienna": ["east"]}, "east"),
        ({"vienna": ["north", "south"]}, "south"),
        ({"vienna": ["south"], "north": ["west", "south"], "south": ["east"]}, "east"),
    ],
)
def test_a_defender_goes_far_from_the_attack_and_then_near_a_capital(nap, links, to):
    assert (
        crossroads(nap, **links).json("campaign retreat hub --beaten defender")["outcome"]["to"]
        == to
    )


def test_the_player_picks_only_among_equals(nap):
    crossroads(nap, vienna=["east", "south"])
    assert "East or South is farther" in nap.fails(
        "campaign retreat hub --beaten defender --to north"
    )
    assert nap.json("campaign retreat hub --beaten defender --to south")["outcome"]["to"] == "south"


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ("munich", "Munich holds enemy units"),
        ("baden", "where the attacker came from"),
        ("franconia", "neutral Prussia"),
        ("vienna", "does not adjoin"),
    ],
)
def test_illegal_retreats(ulm, to, reason):
    assert reason in ulm.fails(f"campaign retreat swabia --beaten defender --to {to}")


@pytest.mark.parametrize(
    "ney",
    [force("france", "tyrol", "infantry"), force("france", "swabia", "guard", **{"from": "tyrol"})],
)
def test_a_cornered_army_is_destroyed_with_its_generals(nap, ney):
    report = start(nap, forces__ney=ney).json("campaign retreat swabia --beaten defender")
    assert report["outcome"]["result"] == "destroyed"
    assert "danube" not in state(nap).forces


def test_a_retreat_from_flags():
    cornered = {"beaten": "defender", "cornered": True}
    assert outcome("campaign.retreat", cornered)["result"] == "destroyed"
    assert outcome("campaign.retreat", {"beaten": "defender"})["result"] == "retreated"


def test_a_result_takes_the_losses_and_retreats_the_loser(ulm):
    lost = "--lost 'danube: 4 infantry, Mack' --lost 'Grande Armée: guard'"
    report = ulm.json(f"campaign result swabia --winner attacker {lost}")
    assert report["outcome"] == {"winner": "attacker", "units_lost": 5, "generals_lost": 1}
    assert roster(ulm, "danube")["infantry"] == 2
    assert "guard" not in roster(ulm, "grande-armee")
    assert (state(ulm).forces["danube"].at, state(ulm).forces["danube"].generals) == ("tyrol", ())


def test_a_side_that_is_wiped_out_leaves_no_battle(ulm):
    ulm("campaign engage swabia")
    ulm(
        "campaign result swabia --winner attacker "
        "--lost 'danube: 6 infantry, light-cavalry, 2 artillery, mack'"
    )
    assert ("danube" in state(ulm).forces, state(ulm).battles) == (False, {})


@pytest.mark.parametrize(
    ("lost", "status", "reason"),
    [
        ("3 infantry", 2, "Say whose loss"),
        ("reserve: infantry", 2, "forces in this battle"),
        ("danube: 7 infantry", 1, "does not have 7 infantry"),
    ],
)
def test_losses_that_cannot_be(ulm, lost, status, reason):
    assert reason in ulm.fails(f"campaign result swabia --winner attacker --lost '{lost}'", status)


def test_the_umpires_modifier_reaches_the_initiative(ulm):
    ulm(f"campaign engage swabia --modifier '+2 fog' --dice {EVEN}")
    assert state(ulm).battles["swabia"].initiative.margin == 5

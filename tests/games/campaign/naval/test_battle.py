"""The battle's rules, with the dice dictated."""

import pytest

from nap_cli.errors import DiceError
from tests.support import outcome, ruling

# A shot's dice. The d100 before it is rolled only while both sides have a shot left.
BRITAIN, FRANCE = [60], [61]
MISS, SINK, DAMAGE, CAPTURE = [1], [6, 1], [6, 5], [6, 5, 4]
QUIET_ROUND = BRITAIN + MISS + MISS


def fleets(attackers=1, defenders=1, attacker="france", defender="britain", **more):
    return {
        "attacker": {"nation": attacker, "squadrons": attackers, **more},
        "defender": {"nation": defender, "squadrons": defenders},
    }


def typed(*dice):
    return "--dice " + ",".join(str(die) for part in dice for die in part)


def board(report):
    rows = next(step["table"]["rows"] for step in report["steps"] if step["kind"] == "table")
    return [[row[column] for row in rows if row[column]] for column in (1, 2)]


@pytest.mark.parametrize(
    ("attacker", "defender", "roll", "winner"),
    [
        ("france", "britain", 60, "defender"),
        ("france", "britain", 61, "attacker"),
        ("britain", "spain", 60, "attacker"),
        ("britain", "spain", 61, "defender"),
        ("france", "spain", 50, "attacker"),
        ("france", "spain", 51, "defender"),
    ],
)
def test_who_fires_first(attacker, defender, roll, winner):
    facts = fleets(attacker=attacker, defender=defender)
    assert outcome("naval.battle", facts, [roll, *SINK])["winner"] == winner


def test_the_british_line_is_the_longer():
    facts = fleets(9, 9) | {"players": "both"}
    french, british = board(ruling("naval.battle", facts, BRITAIN + MISS + FRANCE))
    assert (len(french) - 1, french[-1]) == (6, "3 squadrons")
    assert (len(british) - 1, british[-1]) == (7, "2 squadrons")


def test_the_reserve_waits_for_the_next_round():
    short = {"naval.line": 1}
    result = outcome("naval.battle", fleets(2), BRITAIN + SINK + FRANCE + SINK, house_rules=short)
    assert (result["winner"], result["rounds"], result["attacker_losses"]) == ("attacker", 2, 1)


def test_a_player_picks_the_line_from_a_mixed_reserve():
    facts = fleets(6, allies={"spain": 1}) | {"players": "attacker"}
    report = ruling("naval.battle", facts, FRANCE, choices={"choose": "spain"})
    assert "Spain 1 (2) intact" in board(report)[0]
    assert report["waiting"]["question"] == "France: which squadron fires?"


def test_nobody_withdraws_before_the_end_of_round_two():
    withdraw = {"choose": "withdraw"}
    with pytest.raises(DiceError, match="Too few"):
        outcome("naval.battle", fleets(), QUIET_ROUND, choices=withdraw)
    result = outcome("naval.battle", fleets(), QUIET_ROUND * 2, choices=withdraw)
    assert (result["winner"], result["withdrew"], result["rounds"]) == ("defender", True, 2)


def test_a_cornered_side_is_not_asked():
    facts = fleets(cornered=True) | {"players": "both"}
    assert ruling("naval.battle", facts, QUIET_ROUND * 2)["waiting"]["question"].startswith("Brit")


def test_the_options_show_the_odds_of_each_shot():
    facts = fleets(2) | {"players": "defender"}
    options = ruling("naval.battle", facts, FRANCE + MISS + BRITAIN)["waiting"]["options"]
    assert [option["label"] for option in options] == [
        "France 1, intact, has fired: damages 33%, sinks 11%",
        "France 2, intact, yet to fire: damages 33%, sinks 11%",
    ]


def test_the_umpires_plus_is_the_attackers():
    dice = [*BRITAIN, 2, 3, 1]
    assert outcome("naval.battle", fleets(), dice, modifiers=["+1 wind"])["winner"] == "attacker"


@pytest.fixture
def duel(sea):
    """One squadron of Villeneuve's comes out of port against one of Nelson's."""
    sea.edit("mid-atlantic, squadrons: 7", "mid-atlantic, squadrons: 1")
    sea.edit("western-spain, squadrons: 5", "western-spain, squadrons: 1")
    sea("naval sail villeneuve mid-atlantic --dice 20")
    return sea


def test_the_intruder_goes_back_repaired(duel):
    duel(f"naval battle mid {typed(BRITAIN, DAMAGE, MISS, QUIET_ROUND)} --choose withdraw")
    fleet = duel.get("fleets.villeneuve")
    assert (fleet["at"], fleet["squadrons"], duel.get("sea_battles")) == ("western-spain", 1, {})


def test_a_disabled_squadron_is_left_as_a_prize(duel):
    duel(f"naval battle mid {typed(*[BRITAIN, DAMAGE, MISS] * 2)} --choose withdraw")
    assert "villeneuve" not in duel.get("fleets")
    (prize,) = duel.get("prizes")
    assert (prize["nation"], prize["at"], prize["turns"]) == ("britain", "gibraltar", 2)


@pytest.mark.parametrize(
    ("moves", "haven"),
    [
        ({}, "gibraltar"),
        ({"gibraltar": "spain"}, "london"),  # Biscay, the Channel and the port: three moves
        ({"gibraltar": "spain", "london": "france"}, "bay-of-biscay"),
    ],
)
def test_where_the_holder_withdraws(duel, moves, haven):
    duel("set fleets.gravina.at mediterranean")
    for region, owner in moves.items():
        duel(f"set regions.{region}.owner {owner}")
    duel(f"naval battle mid {typed(QUIET_ROUND * 2)} --choose fight --choose withdraw")
    assert duel.get("fleets.nelson.at") == haven


def test_a_port_four_moves_off_is_too_far_and_the_enemys_wake_is_barred(duel):
    duel("set regions.gibraltar.owner spain")
    duel.edit("ports: [channel, north-sea]", "ports: [north-sea]")
    duel("set fleets.villeneuve.from bay-of-biscay")
    duel(f"naval battle mid {typed(QUIET_ROUND * 2)} --choose fight --choose withdraw")
    assert duel.get("fleets.nelson.at") == "mediterranean"


@pytest.mark.parametrize(("refit", "squadrons", "prizes"), [(False, 2, 0), (True, 1, 1)])
def test_the_losers_prize_goes_back_to_its_owner(duel, refit, squadrons, prizes):
    rules = f"house_rules: {{naval: {{british_line: 1, retaken_refit: {refit}}}}}"
    duel.edit("date:", f"{rules}\ndate:")
    duel("set fleets.nelson.squadrons 2")
    dice = typed(*[FRANCE, DAMAGE, MISS] * 2, FRANCE, CAPTURE, BRITAIN, SINK)
    result = duel.json(f"naval battle mid {dice}" + " --choose fight" * 4)["outcome"]
    assert (result["winner"], result["retaken"], result["defender_losses"]) == ("defender", 1, 0)
    assert (duel.get("fleets.nelson.squadrons"), len(duel.get("prizes"))) == (squadrons, prizes)


def test_a_battle_remembers_its_players_and_is_undone_by_steps(duel):
    before = duel.game.read_bytes()
    report = duel.json(f"naval battle mid --players both {typed(QUIET_ROUND * 2)}")
    assert (report["outcome"]["winner"], report["outcome"]["finished"]) == ("none", False)
    assert duel.json("naval battle mid --choose fight")["waiting"]["question"].startswith("Nelson")
    assert "not among the legal" in duel.fails("naval battle mid --choose board")
    assert "has begun" in duel.fails("naval battle mid --attacker-squadrons 9", 2)
    assert duel.json("naval battle mid --auto --seed 1")["outcome"]["finished"]
    for _ in range(3):
        duel("undo")
    assert duel.game.read_bytes() == before


@pytest.mark.parametrize("order", ["split nelson", "sail nelson gibraltar"])
def test_the_umpire_can_change_a_fleet_in_mid_battle_without_losing_count(duel, order):
    duel("set fleets.nelson.squadrons 2")
    duel(f"naval battle mid --players attacker {typed(BRITAIN, MISS, FRANCE)}")
    duel(f"naval {order} --force")
    duel("check")
    assert "fight:" not in duel.game.read_text(encoding="utf-8")


def test_a_flag_that_respells_a_nation_loses_no_squadron(duel):
    duel(f"naval battle mid --defender-nation BRITAIN --write {typed(BRITAIN, SINK)}")
    assert duel.get("fleets.nelson.squadrons") == 1


def test_a_summary_line_names_the_part_that_explains_it(duel):
    summary = duel(f"naval battle mid {typed(BRITAIN, MISS, SINK)}")
    assert "France 1 sinks Britain 1. [part 2]" in summary
    assert "d12" not in summary
    assert "d12: 1" in duel("log 2 --detail 2")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("stage: withdraw", "stage: tea", "fight.stage"),
        ("stage: withdraw", "stage: haven", "loser"),
        ("defender: [nelson]", "defender: [drake]", "'drake' is not in fleets"),
    ],
)
def test_a_saved_battle_that_was_spoiled_is_an_error(duel, old, new, fault):
    duel(f"naval battle mid --players both {typed(QUIET_ROUND * 2)}")
    duel.edit(old, new)
    assert fault in duel.fails("naval battle mid")
    ran = duel.run("check")
    assert (ran.status, fault in ran.out + ran.err) == (1, True)


def test_fleets_that_are_together_fight_with_their_friends(sea):
    sea("set fleets.villeneuve.at mid-atlantic")
    sea("set fleets.gravina.at mid-atlantic")
    facts = sea.json("naval battle mid --attacker villeneuve --seed 1")["facts"]
    assert (facts["attacker"]["squadrons"], facts["attacker"]["allies"]) == (5, {"spain": 4})
    assert facts["defender"]["squadrons"] == 7

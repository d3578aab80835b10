"""A round on the line board, and how a battle ends."""

import pytest

from nap_cli.errors import Refusal
from tests.games.campaign.land.fields import CALM, MISS, SAFE, Table, house, unit

HIGH = 0.999  # every further die shows its top face
ATTACKER_ACTS, DEFENDER_ACTS = [100, 1], [1, 100]


def deploying(attacker, **more):
    return Table(attacker, [unit()], phase="deploy", round=0, **more)


@pytest.mark.parametrize(
    ("command", "places"), [(1, 6), (3, 6), (4, 7), (6, 7), (7, 8), (9, 8), (10, 9), (12, 9)]
)
def test_command_sets_the_length_of_the_line(command, places):
    table = deploying([unit(), unit()], commands=(command, 1)).play("a1")
    assert [*table.options] == [f"line-{n + 1}" for n in range(places)] + ["back"]


def test_the_line_needs_one_unit_but_need_not_be_full():
    table = deploying([unit(), unit()]).play()
    assert "done" not in table.options
    assert table.play("a1 line-2 done").fight.turn == "defender"


def test_militia_may_deploy_in_square_and_keeps_it_for_a_round():
    table = Table([unit("militia", 1), unit(at=2)], [unit(at=1)], phase="deploy", round=0)
    table.play("a1", ATTACKER_ACTS)
    assert table["a1"].square and not table["a2"].square
    assert not table.play("pass-all d1 pass", [SAFE, SAFE]).fight.attacker.units["a1"].square


def test_skirmish_order_is_for_the_line_and_elite_infantry_of_a_nation_that_has_it():
    units = [unit(at=1), unit("elite-infantry", 2), unit("guard", 3), unit(state="routed")]
    assert deploying(units).play().fight.turn == "defender"
    table = deploying(units)
    table.fight.attacker.grandes_bandes = {None}
    assert [*table.play().options] == ["a1", "a2", "done"]
    table.play("a1 done line-1 a1 d1", [*ATTACKER_ACTS, 100, 100, CALM, *DEFENDER_ACTS])
    assert table["d1"].state == "disordered"


def test_an_attack_counts_the_targets_neighbours_and_tires_the_attacker():
    enemy = [unit(at=1), unit(at=2), unit("light-artillery", 3), unit(at=5)]
    table = Table([unit(at=6), unit(at=1)], enemy, commands=(9, 6))
    table.play("a1 d2", [MISS, CALM, *DEFENDER_ACTS])
    assert table.modifiers["Neighbours of the target's arm: 1"] == 10
    assert table.modifiers["Neighbours of another arm: 1"] == 15
    assert table.modifiers["Command 9 against 6"] == -6
    table.play("d4 a1", [MISS, CALM, *ATTACKER_ACTS])
    assert table.modifiers["Target tired"] == -10


def test_only_units_of_the_line_that_have_not_acted_attack_and_only_the_line_is_attacked():
    own = [unit(at=1), unit(at=2, acted=True), unit(), unit(at=3)]
    table = Table(own, [unit(at=7), unit(), unit(state="routed")])
    assert [*table.play().options] == ["a1", "a4", "pass-all"]
    assert [*table.play("a1").options] == ["d1", "pass", "back"]
    with pytest.raises(Refusal, match="'d2' is not among the legal choices"):
        table.play("d2")


def test_each_attack_is_offered_with_its_odds():
    # 70% to hit; then 20% destroys, 40% disorders.
    table = Table([unit(at=1)], [unit(at=1)]).play()
    assert table.options["d1"] == "d1 infantry CV2: destroy 14%, disorder 28%, own disorder 25%"


def test_a_pass_does_not_tire_and_the_last_side_goes_on_without_rolling():
    table = Table([unit(at=1)], [unit(at=1), unit(at=2)]).play("pass d1 pass", [])
    assert table["a1"].acted and not table["a1"].tired
    assert table.fight.turn == "defender"


def test_horse_artillery_fires_twice_at_one_target_or_moves_and_fires_once():
    own, enemy = [unit("horse-artillery", 1)], [unit(at=1), unit(at=3)]
    assert Table(own, enemy).play("d1", [1, 50, 1, 50])["d1"].state == "routed"
    assert Table(own, enemy).play("d1", [1, 1])["d2"].state == "steady"
    table = Table(own, enemy).play("line-4")
    assert [*table.options] == ["d1", "d2", "pass"]
    assert table.play("d1", [1, 50])["d1"].state == "disordered"


def test_a_square_stands_until_the_enemy_line_has_no_cavalry():
    own = [unit("light-cavalry", 1), unit(at=3, acted=True), unit("light-cavalry")]
    table = Table(own, [unit(at=1), unit("light-artillery", 3)])
    assert table.play("d1", [100, MISS, CALM])["d1"].square
    assert not table.play("d2 a1", [1, 1])["d1"].square


def test_the_round_ends_with_rallies_and_each_generals_one_percent():
    own = [unit(at=1, state="disordered", tired=True, acted=True), unit(at=2)]
    own.append(unit(at=3, state="disordered", acted=True))
    table = Table(own, [unit(at=1, acted=True)]).play("pass", [30, 31, 2, 1])
    assert "Attacker rallies a1, but not a3 [1]" in [s["label"] for s in table.referee.steps]
    assert (table["a1"].state, table["a3"].state) == ("steady", "disordered")
    assert not table["a1"].tired
    assert (table.fight.attacker.command, table.fight.defender.command) == (6, 0)
    assert (table.fight.round, table.fight.phase, table.fight.turn) == (2, "reinforce", "attacker")


@pytest.mark.parametrize(
    ("guard_at", "dice", "fell"), [(None, [SAFE], False), (2, [1, SAFE], True)]
)
def test_napoleon_is_safe_while_the_guard_is_in_reserve(guard_at, dice, fell):
    table = Table([unit(at=1), unit("guard", guard_at, acted=True)], [unit(at=1, acted=True)])
    table.fight.attacker.generals[0].napoleon = True
    assert table.play("pass", dice).fight.napoleon_fell == fell
    assert (table.fight.phase == "over") == fell


def test_reinforcement_fills_gaps_and_shifts_steady_units_once_each():
    own = [unit(at=1), unit(at=2, state="disordered"), unit(at=3), unit()]
    table = Table(own, [unit(at=1)], phase="reinforce", round=2)
    assert [*table.play().options] == ["a1", "a3", "a4", "done"]
    assert "line-2" not in table.play("a1").options
    assert "line-1" not in table.play("line-3 a4").options
    assert [*table.play("line-5").options] == ["a3", "done"]
    assert [table[key].at for key in ("a1", "a3", "a4")] == ["line-3", "line-1", "line-5"]


@pytest.mark.parametrize(("rating", "left"), [(8, 4), (4, 1)])
def test_two_recoveries_roll_at_full_command_and_cost_two_each_for_the_round(rating, left):
    own = [unit(at=1), *[unit(cv=1, state="routed")] * 3]
    table = Table(own, [unit(at=1)], (rating, 6), phase="reinforce", round=2)
    table.play("a2 a3", [5 * rating + 11, 5 * rating + 10])
    assert (table["a2"].state, table["a3"].state, table["a3"].at) == ("routed", "steady", None)
    assert table.fight.attacker.command == left
    assert [*table.options] == ["a1", "done"]
    table.play("done done pass pass", [*ATTACKER_ACTS, SAFE, SAFE])
    assert table.fight.attacker.command == rating


@pytest.mark.parametrize(("attacks", "asked"), [("attacker", "defender"), ("defender", "attacker")])
def test_retreat_is_open_from_the_end_of_round_two_and_the_defender_says_first(attacks, asked):
    table = Table([unit(at=1)], [unit(at=1, acted=True)], round=2, attacks=attacks)
    table.play("pass", [SAFE, SAFE])
    assert (table.fight.phase, table.fight.turn) == ("retreat", asked)
    assert table.play("fight retreat", [SAFE]).fight.winner == asked


def test_after_fifty_rounds_the_attacker_retreats():
    table = Table([unit(at=1)], [unit(at=1, acted=True)], round=50).play("pass", [SAFE] * 3)
    assert (table.fight.winner, table.fight.retreat) == ("defender", "orderly")


def test_an_empty_line_is_a_rout_whatever_is_in_reserve():
    table = Table([unit(at=1)], [unit(at=1), unit(), unit()]).play("d1", [1, 1, CALM, 2, 8])
    assert (table.fight.winner, table.fight.retreat) == ("attacker", "rout")
    assert table.fight.defender.generals[0].lost  # 2% for the one unit, not halved
    assert table["a1"].promoted


def test_a_countdown_rolls_once_and_hands_over_when_the_leader_drops_behind():
    line = [unit(at=place) for place in range(1, 7)]
    rules = house({"land.turn-order.countdown": True})
    table = Table(line, line, (1, 1), rules, phase="reinforce", turn="defender", round=2)
    table.play("done", [25, 15])
    turns = []
    while table.fight.phase == "act":
        turns.append(table.fight.turn[0])
        table.play(f"{next(iter(table.options))} pass", then=HIGH)
    assert "".join(turns) == "aadda"  # 30 and 20, by tens, until both are at 0


def pursuing(own, enemy, retreat="orderly"):
    return Table(own, enemy, phase="pursuit", retreat=retreat)


def test_steady_cavalry_pursues_and_covers_from_line_or_reserve_and_is_lost_first():
    horse = "light-cavalry"
    own = [unit(horse, 1), unit(horse), unit(horse, 2, state="disordered"), unit(at=3)]
    enemy = [unit("guard", 1), unit(horse), unit(horse, state="routed"), unit(horse, arrives=3)]
    table = pursuing(own, enemy).play("pursue", [60, 59, 69, SAFE])
    assert [piece.id for piece in table.fight.defender.in_state("destroyed")] == ["d2"]


def test_the_cover_can_destroy_only_the_pursuers():
    own, enemy = [unit("light-cavalry"), unit(at=1)], [unit("light-cavalry")] * 3
    table = pursuing(own, enemy).play("pursue", [1, 99, 99, 99, SAFE])
    assert (table["a1"].state, table["a2"].state) == ("destroyed", "steady")


def test_further_hits_fall_by_weight_on_late_and_routed_units_too():
    enemy = [unit("guard", arrives=3), unit("light-cavalry", state="routed")]
    for share, caught in ((0.89, "d1"), (0.91, "d2")):  # 9 to 1
        table = pursuing([unit("heavy-cavalry", 1)], enemy).play("pursue", then=share)
        assert [piece.id for piece in table.fight.defender.in_state("destroyed")] == [caught]


def test_the_winner_may_decline_and_doctrine_does_against_a_larger_cover():
    table = pursuing([unit("light-cavalry", 1)], [unit("light-cavalry", 1), unit("light-cavalry")])
    assert table.play().advice == "decline"
    assert table.play("decline", [SAFE]).fight.defender.units_lost == 0


def test_doctrine_picks_the_target_that_it_can_harm_most_and_passes_when_there_is_none():
    enemy = [unit("heavy-cavalry", 1, 3), unit(at=3, square=True), unit(at=5)]
    assert Table([unit(at=1)], enemy).play().advice == "d2"
    guard_square = [unit("guard", 1, 4, square=True)]
    assert Table([unit("light-cavalry", 1)], guard_square).play().advice == "pass"


def test_doctrine_keeps_back_the_guard_and_spare_cavalry_only_when_it_can_afford_to():
    own = [unit("guard", cv=4), *[unit("light-cavalry")] * 3, *[unit()] * 6]
    ahead = deploying(own).play(players="defender").fight.attacker
    assert [piece.type for piece in ahead.reserve] == ["guard", "light-cavalry", "light-cavalry"]
    level = Table(own, own, phase="deploy", round=0).play(players="defender")
    assert level["a1"].at


@pytest.mark.parametrize(
    ("guards", "infantry", "kept"), [(2, 6, 2), (2, 5, 1), (2, 1, 1), (1, 1, 1), (1, 0, 0)]
)
def test_napoleons_guard_goes_in_where_the_line_is_thin_and_the_last_where_it_is_bare(
    guards, infantry, kept
):
    own = [*[unit("guard", cv=4)] * guards, *[unit()] * infantry]
    table = Table(own, own, (12, 6), phase="deploy", round=0)
    table.fight.attacker.generals[0].napoleon = True
    played = table.play(players="defender")
    assert sum(played[f"a{n + 1}"].at is None for n in range(guards)) == kept


def test_doctrine_retreats_before_its_line_breaks():
    two, three = [unit(at=1), unit(at=2)], [unit(at=1), unit(at=2), unit()]
    assert Table(two, three, phase="retreat", round=2).play().advice == "retreat"
    assert Table(two, two, phase="retreat", round=2).play().advice == "fight"

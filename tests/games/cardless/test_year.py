from functools import partial
from itertools import chain, repeat

import pytest

from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from tests.support import outcome, ruling, run_script


@pytest.fixture
def spring(nap):
    nap.start("cardless-1809")
    nap.edit("phase: auction", "phase: spring")
    nap.edit("[austria, france, britain]", "[france, austria, britain]")
    return nap


def passes(nap, *powers):
    return [nap.json(f"cardless act {power} pass")["outcome"] for power in powers][-1]


def test_powers_act_round_the_track_until_all_pass_in_a_row(spring):
    assert "France acts now" in spring.fails("cardless act austria pass")
    passes(spring, "france", "austria")
    spring("cardless act britain 'march malta venetia' pass")
    assert passes(spring, "france", "austria")["phase"] == "spring"
    ended = passes(spring, "britain")
    assert (ended["phase"], ended["next"]) == ("summer", "france")
    assert spring.get("navy.malta.spent") is False


def test_there_are_no_actions_after_autumn(spring):
    spring.edit("phase: spring", "phase: autumn")
    assert passes(spring, "france", "austria", "britain")["phase"] == "winter"
    assert "the phase is winter" in spring.fails("cardless act france pass")


def test_a_march_moves_and_spends(spring):
    spring("cardless act france 'march rhine swabia' 'march toulon adriatic'")
    assert (spring.get("armies.rhine.at"), spring.get("armies.rhine.spent")) == ("swabia", True)
    assert (spring.get("navy.toulon.at"), spring.get("navy.toulon.spent")) == ("adriatic", True)


def test_a_forced_march_goes_two_provinces_and_spends(spring):
    spring("cardless act france 'force-march rhine swabia bavaria'")
    assert (spring.get("armies.rhine.at"), spring.get("armies.rhine.spent")) == ("bavaria", True)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("at: bohemia", "at: bavaria", "Bavaria holds an enemy army"),
        ("at: bohemia", "at: swabia", "Swabia holds an enemy army"),
        ("bavaria: {", "bavaria: {garrison: austria, ", "Bavaria holds an enemy garrison"),
        ("swabia: {", "swabia: {garrison: austria, ", "Swabia holds an enemy garrison"),
    ],
)
def test_enemies_bar_a_forced_march(spring, old, new, reason):
    spring.edit(old, new)
    assert reason in spring.fails("cardless act france 'force-march rhine swabia bavaria'")


def test_allies_do_not_bar_a_forced_march(spring):
    passes(spring, "france")
    spring("cardless act austria 'force-march danube bohemia bavaria'")
    assert spring.get("armies.danube.at") == "bavaria"


@pytest.mark.parametrize(
    ("deeds", "status", "reason"),
    [
        ("'march rhine swabia' 'march italy tyrol' 'march toulon adriatic'", 1, "at most 2"),
        ("'march rhine swabia' 'march rhine bavaria'", 1, "Rhine is spent"),
        ("'march rhine swabia' 'refit rhine +infantry'", 1, "Rhine is spent"),
        ("'refit rhine +infantry' 'force-march rhine swabia tyrol'", 1, "Rhine is spent"),
        ("'march rhine bavaria'", 1, "Bavaria does not adjoin Alsace"),
        ("'march danube bavaria'", 1, "does not belong to France"),
        ("'march italy ligurian-sea'", 1, "is a sea"),
        ("'force-march rhine swabia alsace'", 1, "where it began"),
        ("'force-march toulon adriatic venetia'", 2, "not among this game's armies"),
        ("'declare vienna'", 1, "France has no units in Vienna"),
        ("'declare alsace'", 1, "no such enemy"),
        ("'refit rhine +artillery'", 1, "barracks would need 1 artillery more"),
        ("'refit rhine -cavalry'", 1, "Rhine would need 1 cavalry more"),
        ("'refit rhine cavalry'", 2, "Write +UNIT"),
        ("'transfer italy rhine'", 1, "no commander"),
        ("'transfer rhine danube'", 1, "does not belong to France"),
        ("march rhine", 2, "march ARMY-OR-FLEET PROVINCE"),
        ("force march rhine vienna", 1, "no province between Alsace and Vienna"),
        ("''", 2, "not among the deeds"),
    ],
)
def test_refused_actions(spring, deeds, status, reason):
    assert reason in spring.fails(f"cardless act france {deeds}", status)


def test_the_umpire_may_force_a_march(spring):
    report = spring.json("cardless act france 'march rhine vienna' --force")
    assert len(report["overruled"]) == 1
    assert spring.get("armies.rhine.at") == "vienna"


def test_a_refit_exchanges_units_with_the_barracks(spring):
    spring("cardless act france 'refit italy +infantry +infantry -cavalry'")
    assert spring.get("armies.italy.units") == ["infantry"] * 3
    assert spring.get("powers.france.barracks") == ["cavalry"] * 2
    assert spring.get("armies.italy.spent") is True


def test_a_transfer_moves_the_commander_and_spends_nothing(spring):
    spring("cardless act france 'transfer rhine italy' 'march italy tyrol'")
    assert spring.get("armies.italy.commander") == "Napoleon"
    assert "Napoleon" not in str(spring.get("armies.rhine"))


def test_sharing_a_province_starts_no_battle(spring):
    acted = spring.json("cardless act france 'march toulon adriatic'")["outcome"]
    assert (acted["battles"], acted["next"]) == ([], "austria")


def test_a_declared_battle_starts_when_the_action_ends(spring):
    spring.edit("genoa: {power: france, at: ionian-sea}", "genoa: {power: france, at: adriatic}")
    spring("cardless act france 'declare ionian-sea' 'march genoa ionian-sea'")
    assert "comes first" in spring.fails("cardless act austria pass")
    assert spring.json("status")["due"] == ["nap cardless sea-battle ionian-sea"]
    assert spring.json("cardless sea-battle ionian --seed 1")["facts"]["attacker"]["fleets"] == 2
    assert passes(spring, "austria")["next"] == "britain"


def test_a_battle_lapses_if_its_declarer_leaves(spring):
    passes(spring, "france", "austria")
    acted = spring.json("cardless act britain 'declare ionian-sea' 'march sicily adriatic'")
    assert acted["outcome"]["battles"] == []


def test_a_declaration_names_one_enemy_and_no_ally(spring):
    both = "cardless act france 'march toulon adriatic' 'declare adriatic'"
    assert "austria or britain" in spring.fails(both, 2)
    passes(spring, "france")
    assert "is an ally" in spring.fails("cardless act austria 'declare adriatic'")


def test_special_units_cost_3_whatever_their_arm_and_are_no_stand_in():
    units = ["special-infantry", "special-cavalry", "special-artillery"]
    report = ruling("cardless.upkeep", {"units": units})
    assert (report["outcome"]["cost"], report["stand_ins"]) == (9, [])


@pytest.mark.parametrize(("unit", "cost"), [("infantry", 1), ("cavalry", 2), ("artillery", 2)])
def test_ordinary_upkeep_is_a_stand_in(unit, cost):
    report = ruling("cardless.upkeep", {"units": [unit]})
    assert (report["outcome"]["cost"], len(report["stand_ins"])) == (cost, 1)


@pytest.mark.parametrize(("sols", "left", "short"), [(4, 1, 0), (3, 0, 0), (2, 0, 1)])
def test_a_power_pays_what_it_has(sols, left, short):
    paid = outcome("cardless.upkeep", {"units": ["special-cavalry"], "sols": sols})
    assert paid == {"cost": 3, "sols_left": left, "short": short}


def test_the_year_ends_when_each_power_has_paid_once(spring):
    assert "in winter" in spring.fails("cardless upkeep france")
    spring.edit("phase: spring", "phase: winter")
    spring("cardless upkeep france")
    assert spring.get("powers.france.sols") == 18 - (3 * 1 + 3 + 2 + 2)
    assert "has paid" in spring.fails("cardless upkeep france")
    spring("cardless upkeep austria")
    assert spring.get("year") == 1809
    spring("cardless upkeep britain")
    assert (spring.get("year"), spring.get("phase")) == (1810, "auction")


PURSES = {"order": ["a", "b", "c"], "sols": {"a": 5, "b": 2, "c": 9}, "politics": {"b": 3}}


def auction(bids, **choices):
    sold = outcome("cardless.auction", PURSES, choices={"bid": bids.split(), **choices})
    return [tuple(place.values()) for place in sold["paid"]]


def test_last_years_first_may_open_with_0_and_the_last_place_is_free():
    assert auction("0 pass pass 1 pass") == [("a", 0, 0), ("b", 1, 0), ("c", 0, 0)]


def test_a_later_place_is_opened_by_the_best_placed_power_without_one():
    assert auction("0 pass 1 pass 2 pass") == [("c", 1, 0), ("a", 2, 0), ("b", 0, 0)]


def test_a_pass_is_final_for_that_place_only():
    # b passes, so c and a bid on alone; b then raises for the second place.
    assert auction("0 pass 1 2 3 pass 0 1 pass") == [("c", 3, 0), ("b", 1, 0), ("a", 0, 0)]


def test_the_winner_pays_in_any_mix_and_by_doctrine_in_sols_first():
    assert auction("0 3 pass pass")[0] == ("b", 2, 1)
    assert auction("0 3 pass pass", tokens=["3"])[0] == ("b", 0, 3)


def test_a_bid_may_be_all_that_a_power_holds():
    assert auction("0 5 pass")[0] == ("b", 2, 3)


@pytest.mark.parametrize("bids", ["--bid 0 --bid 11", "--bid 6", "--bid 5 --bid 5", "--bid pass"])
def test_a_bid_must_be_a_raise_within_the_bidders_means(nap, bids):
    assert "legal choices" in nap.fails(f"cardless auction --order a,b --sols a=5,b=10 {bids}")


def test_too_low_a_bid_is_not_read_as_the_start_of_a_higher_one(nap):
    nap.fails("cardless auction --order a,b --sols a=5,b=10 --bid 5 --bid 1")


def test_the_auction_sets_the_track_and_takes_payment(nap):
    nap.start("cardless-1809")
    nap("cardless auction --bid 1 --bid 3 --bid pass --bid pass --tokens 2")
    assert nap.get("turn_track") == ["france", "austria", "britain"]
    assert (nap.get("powers.france.sols"), nap.get("powers.france.politics")) == (17, 0)
    assert nap.json("status")["due"] == ["nap cardless act france pass"]
    assert "before spring" in nap.fails("cardless auction")


def test_a_track_must_list_every_power(spring):
    spring.edit("[france, austria, britain]", "[france, france]")
    assert "every power once" in spring.fails("status")


def test_the_blank_game_can_be_played(nap):
    nap("new --rules cardless")
    assert passes(nap, "france", "austria")["phase"] == "summer"


def test_the_example_script_plays_a_year(tmp_path):
    assert "Year 1810, auction" in run_script("cardless-1809.sh", tmp_path)


@pytest.mark.parametrize(
    "deeds",
    [
        "force march rhine swabia bavaria march toulon adriatic",
        "'Force March rhine bavaria' 'mar toulon adriatic'",
        "'force-march Army of the Rhine bavaria' march toulon adriatic",
        "force-march 'Army of the Rhine' bavaria 'march toulon adriatic'",
    ],
)
def test_deeds_are_read_as_players_type_them(spring, deeds):
    spring("set armies.rhine.name 'Army of the Rhine'")
    spring(f"cardless act france {deeds}")
    assert (spring.get("armies.rhine.at"), spring.get("navy.toulon.at")) == ("bavaria", "adriatic")


@pytest.mark.parametrize("deed", ["declare battle ionian sea", "'declare-battle Ionian Sea brit'"])
def test_a_battle_is_declared_in_the_rules_own_words(spring, deed):
    assert spring.json(f"cardless act france {deed}")["outcome"]["battles"] == ["ionian-sea"]


def test_a_forced_march_finds_the_clear_way(spring):
    spring.edit("at: lombardy", "at: swabia")
    spring.edit("bavaria: {", "bavaria: {garrison: austria, ")
    spring.edit("bohemia: {adjacent: [vienna]", "bohemia: {adjacent: [vienna, tyrol]")
    spring.edit("at: bohemia", "at: vienna")
    assert "through Tyrol" in spring("cardless act france force-march italy bohemia")


def test_a_purse_that_the_game_leaves_out_does_not_empty_the_others(nap):
    nap.start("cardless-1809")
    nap.edit("sols: 12, politics: 1, ", "")
    assert "the sols of Britain" in nap.fails("cardless auction", 2)
    nap("cardless auction --sols britain=4 --bid 17 --bid 20")
    assert nap.get("turn_track")[0] == "france"
    assert (nap.get("powers.france.sols"), nap.get("powers.france.politics")) == (0, 0)


def test_a_power_left_out_of_the_sols_is_not_taken_to_have_none(nap):
    assert "the sols of B" in nap.fails("cardless auction --order a,b --sols a=5", 2)


def test_a_wrong_bid_is_told_the_right_ones(nap):
    refusal = nap.fails("cardless auction --order a,b --sols a=5,b=10 --bid 2 --bid 99")
    assert "of B: 3 to 10 or pass" in refusal


def test_a_winter_set_by_hand_leaves_no_power_exempt_or_stuck(spring):
    spring.edit("phase: spring", "phase: autumn\nupkeep_paid: [france]")
    passes(spring, "france", "austria", "britain")
    assert len(spring.json("status")["due"]) == 3
    assert "all have paid" in spring.fails("set upkeep_paid [france,austria,britain]", 2)


@pytest.fixture
def duel(nap):
    nap.write(
        "format: 1\nrules: [cardless]\npowers: {a: {}, b: {}}\nprovinces: {here: {}, away: {}}\n"
        "armies:\n  one: {power: a, at: here, units: [infantry]}\n  two: {power: b, at: here}\n"
    )
    nap("cardless act a declare here")
    return nap


def test_a_side_that_has_left_is_not_called_destroyed(duel):
    duel("set armies.two.at away")
    assert "B has no units there" in duel("cardless battle here")


@pytest.mark.parametrize(("dice", "warned"), [("3,6", False), ("6,3", True)])
def test_survivors_that_the_game_cannot_show_are_pointed_out(duel, dice, warned):
    report = duel(f"cardless battle here --defender-units infantry --dice {dice}")
    assert ("what B has left" in report) == warned


@pytest.mark.parametrize(("sols", "first"), [(14, "austria"), (15, "france")])
def test_in_a_led_game_doctrine_bids_only_what_its_upkeep_can_spare(nap, sols, first):
    """France's units cost 14 a year. Austria opens, and can spare nothing."""
    nap.start("cardless-1809")
    nap(f"set powers.france.sols {sols} powers.france.politics 0 powers.britain.politics 0")
    nap("set powers.austria.sols 0 powers.austria.politics 0 powers.britain.sols 0")
    nap("play --seat france=doctrine --seed 1")
    assert nap.get("turn_track")[0] == first


@pytest.mark.parametrize(("units", "withdraws"), [(3, False), (4, True)])
def test_in_a_led_game_doctrine_withdraws_from_twice_its_numbers(nap, units, withdraws):
    """Nobody hits in the first round. The way out is to friends, and not to the enemy."""
    nap.write(
        "format: 1\nrules: [cardless]\nyear: 1\nphase: spring\nvictory: {last_turn: 1}\n"
        "powers: {a: {sols: 9}, b: {sols: 9}}\n"
        "provinces: {here: {adjacent: [fort, moor, home]}, fort: {garrison: a}, moor: {},\n"
        "  home: {garrison: b}}\n"
        f"armies:\n  one: {{power: a, at: here, units: {['infantry'] * units}}}\n"
        "  two: {power: b, at: here, units: [infantry, infantry]}\n"
    )
    start = position_of(load(nap.game.read_text(encoding="utf-8"), "game.yaml"))
    throws = chain(repeat(0.99, units + 2), repeat(0.4))  # sixes, and then threes
    runner = Runner(UntrackedDice(partial(next, throws)), start.sides)
    position = start.settled(runner)
    position = position.take(position.decision.follow(("attack b in here", "done")), runner)
    if position.decision and position.decision.advice:
        position = position.take(position.decision.follow((position.decision.advice,)), runner)
    two = position.state.armies["two"]
    assert (two.at, len(two.units)) == (("home", 2) if withdraws else ("here", 0))


def test_a_pass_is_told_as_one(spring):
    assert "France passes in spring 1809" in spring("cardless act france pass")

"""Each kind of step, ruled with typed dice, and its exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from nap_cli.errors import DiceError, FileError, Refusal, TooCostly, UsageError
from tests.support import modifiers, odds, outcome, ruling

SHARED = {
    "pieces": {
        "ships": {
            "hull": {"from": 0, "to": 10, "default": 5},
            "crew": {"one_of": ["fair", "crack"]},
        }
    },
    "counters": {"wind": {"from": 0, "to": 3}},
    "decks": {"luck": [{"name": "Squall", "count": 2, "gust": 2}, {"name": "Dead calm"}]},
    "tables": {
        "boarding": {
            "dice": "d6",
            "columns": ["1:2", "1:1", "3:2", "3:1"],
            "rows": {"1-3": ["a", "b", "c", "d"], "4-6": ["e", "f", "g", "h"]},
        },
        "guns": {
            "dice": "d6",
            "columns": ["1-4", "5+"],
            "rows": {"1-5": [0, 1], "6": [0.5, "{d4}"]},
        },
    },
}
TWO = {"us": "ships", "them": "ships"}


def club(steps, result, others=None, **keys):
    """The request's part for a club whose procedure `go` has these steps."""
    procedures = {"go": {"steps": steps, "outcome": {"x": result}, **keys}, **(others or {})}
    return {"house_rules": SHARED | {"procedures": procedures}}


def x(rules, facts=None, dice=None, **request):
    return outcome("club.go", facts, dice, **rules, **request)["x"]


def chances(rules, facts=None, **request):
    return odds("club.go", facts, "x", **rules, **request)


def total(name, *lines, **keys):
    return {"total": name, "modifiers": list(lines), **keys}


def test_a_total_is_exact_and_explains_each_line_that_applies():
    lines = [
        {"label": "Hull {us.hull}", "value": "us.hull / 3"},
        {"label": "{us.crew} crew", "by": "us.crew", "values": {"Crack": 2}},
        {"label": "Wind", "value": "6 / wind", "when": "wind"},
    ]
    rules = club([total("t", *lines)], "t * 3", names=TWO)
    report = ruling("club.go", {"us": {"crew": "crack"}}, why=True, **rules)
    assert modifiers(report) == {"Hull 5": 5 / 3, "Crack crew": 2}
    assert report["outcome"] == {"x": 11}
    assert x(rules, {"wind": 2}) == 14


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [(None, None, [2, 0]), (None, "plus", [0, 2]), (None, "minus", [0, -2])],
)
def test_the_umpires_modifier_joins_the_marked_total_or_else_the_first(first, second, expected):
    steps = [{"call": "other", "as": "o"}, total("a", umpire=first), total("b", umpire=second)]
    others = {"other": {"steps": [total("c", umpire="plus")], "outcome": ["c"]}}
    assert x(club(steps, "[a, b, o.c]", others), modifiers=["+2"]) == [*expected, 0]


def test_the_umpires_modifier_needs_a_total():
    with pytest.raises(UsageError, match="no total step"):
        x(club([], 1), modifiers=["+1"])


@pytest.mark.parametrize(
    ("to", "expected"), [("7 / 2", 3), (10, 10), (11, 10), (0, 0), ("-1 / 2", 0)]
)
def test_set_rounds_down_and_holds_the_range(to, expected):
    assert x(club([{"set": "us.hull", "to": to}], "us.hull", names=TWO)) == expected


def test_a_word_alone_is_that_word_and_a_name_may_stand_for_a_piece():
    steps = [{"let": "one", "be": "them if wind else us"}, {"set": "one.crew", "to": "Crack"}]
    rules = club(steps, "[us.crew, them.crew]", names=TWO)
    assert (x(rules), x(rules, {"wind": 1})) == (["crack", "fair"], ["fair", "crack"])


@pytest.mark.parametrize(
    ("dice", "n", "typed", "expected"),
    [
        ("(@n)d6", "5 / 2", [3, 4], 7),
        ("(@n)d6+1", -2, None, 1),
        ("@n d6", -2, None, 0),
        ("(@n-3)d6", 2, None, 0),
        ("min(@n,2)d6", -1, None, 0),
        ("d6+@n", -2, [5], 3),
        ("d(@n)", 8, [8], 8),
        ("3d6cs>=@n", 5, ["2hits"], 2),
        ("(@us.hull)d6cs<=(@n)", 2, [1, 2, 3, 4, 5], 2),
    ],
)
def test_names_go_into_dice_rounded_down_and_fewer_than_none_are_none(dice, n, typed, expected):
    rules = club([{"let": "n", "be": n}, {"roll": "r", "dice": dice}], "r", names=TWO)
    assert x(rules, dice=typed) == expected


def test_faces_come_highest_first_and_may_be_typed_as_words():
    assert x(club([{"roll": "r", "dice": "3d6kh1"}], "[r, r.dice]"), dice=[2, 6, 4]) == [6, 6, 4, 2]
    rules = club([{"roll": "r", "dice": "3d4", "faces": ["miss", "miss", "hit", "Fire"]}], "r.dice")
    assert x(rules, dice=["miss", 3, "fire"]) == ["Fire", "hit", "miss"]
    with pytest.raises(DiceError, match="miss, hit or Fire"):
        x(rules, dice=["mis", 3, 4])


@pytest.mark.parametrize(
    ("ours", "theirs", "shift", "expected"),
    [
        (3, 2, 0, "c"),
        ("29 / 10", 2, 0, "b"),
        ("3 / 2", 1, 0, "c"),
        (1, 9, 1, "b"),
        (90, 1, -1, "c"),
        (5, 0, 0, "d"),
        (10**20, 1, 0, "d"),
        (3 * 10**20 - 1, 2 * 10**20, 0, "b"),
        (0, 5, -3, "a"),
        (1, 1, "-1 / 2", "a"),
    ],
)
def test_odds_columns_are_exact_and_an_end_is_reached_before_the_shift(
    ours, theirs, shift, expected
):
    step = {"look_up": "r", "table": "boarding", "column": [ours, theirs], "shift": shift}
    assert x(club([step], "r"), dice=[1]) == expected


def test_a_look_up_gives_numbers_takes_a_modifier_and_may_read_a_row():
    def guns(**keys):
        return club([{"look_up": "r", "table": "guns", **keys}], "r * 2")

    assert x(guns(column="49 / 10", modifier=1), dice=[5]) == 1
    assert x(guns(column=5, modifier="1 / 2"), dice=[5]) == 2
    assert x(guns(column=50), dice=[6, 3]) == 6
    assert chances(guns(column=-3, row=9)) == {1: 1}


def test_a_drawn_card_stays_out_until_the_deck_is_empty_or_shuffled():
    def calms(draws, *more):
        count = {"let": "n", "be": 'n + (c == "dead-calm") + 0 * c.gust'}
        return club(
            [{"repeat": draws, "steps": [{"draw": "c", "deck": "luck"}, count, *more]}], "n"
        )

    assert chances(calms(2)) == {0: Fraction(1, 3), 1: Fraction(2, 3)}
    assert chances(calms(4)) == {1: Fraction(2, 3), 2: Fraction(1, 3)}
    assert chances(calms(2, {"shuffle": "luck"}))[2] == Fraction(1, 9)
    assert x(calms(2), cards=[["Dead", "calm"], ["squall"]]) == 1
    with pytest.raises(Refusal, match="No Dead calm is left"):
        x(calms(2), cards=[["Dead calm"], ["Dead calm"]])


def test_a_choice_is_answered_every_time_and_doctrine_takes_the_first():
    steps = [{"choose": "aim", "from": ["low", "high"]}, {"let": "n", "be": 'n + (aim == "high")'}]
    rules = club([{"repeat": 3, "steps": steps}], "n")
    assert (x(rules), x(rules, choices={"aim": "high"})) == (0, 3)
    assert chances(rules, choices={"aim": "high"}) == {3: 1}


def test_a_skipped_step_leaves_its_name_as_it_was_or_else_nought():
    steps = [
        {"let": "kept", "be": 4},
        {"let": "kept", "be": 9, "when": False},
        {"repeat": 0, "steps": [{"draw": "c", "deck": "luck"}, {"roll": "r", "dice": "d6"}]},
    ]
    assert x(club(steps, "[kept, c.gust, c.name, r, r.dice[0], sum(r.dice < 9)]")) == [
        4,
        0,
        0,
        0,
        0,
        0,
    ]


def test_until_is_tested_before_each_round_and_may_read_the_last_rounds_names():
    steps = [{"roll": "r", "dice": "d6"}, {"let": "n", "be": "n + 1"}]
    rules = club([{"repeat": 3, "until": "r.dice[0] == 6 or wind", "steps": steps}], "n")
    assert chances(rules) == {1: Fraction(1, 6), 2: Fraction(5, 36), 3: Fraction(25, 36)}
    assert x(rules, {"wind": 1}) == 0


def test_a_loop_may_test_a_word_or_a_piece_that_its_last_round_gave():
    steps = [
        {"set": "last.hull", "to": 0, "when": 'mood == "grim"'},
        {"let": "last", "be": "latest"},
        {"let": "mood", "be": '"grim"', "when": "last"},
        {"let": "latest", "be": "them"},
        {"let": "seen", "be": "last.hull"},
    ]
    start = [{"let": "mood", "be": '"calm"'}, {"let": "last", "be": "us"}]
    rules = club([*start, {"repeat": 2, "steps": steps}], "[seen, mood]", names=TWO)
    assert x(rules, {"them.hull": 7}) == [7, "grim"]


def test_a_call_shares_pieces_and_counters_and_its_stop_ends_only_itself():
    hit = {
        "names": {"ship": "ships"},
        "facts": {"n": 1},
        "stand_in": True,
        "steps": [
            {"set": "ship.hull", "to": "ship.hull - n"},
            {"stop": True, "when": "n == 1"},
            {"set": "wind", "to": "wind + 1"},
            {"let": "heavy", "be": 1},
        ],
        "outcome": ["heavy"],
    }
    steps = [
        {"let": "n", "be": 3},
        {"call": "hit", "names": {"ship": "fleet[1]"}, "facts": {"n": "n"}},
        {"each": "s", "in": "fleet", "steps": [{"call": "hit", "names": {"ship": "s"}, "as": "h"}]},
    ]
    rules = club(steps, "[fleet.hull, wind, n, h.heavy]", {"hit": hit}, names={"fleet": ["ships"]})
    for more in {}, {"odds": True}, {"runs": 2}:
        report = ruling("club.go", {"fleet": [{}, {"hull": 9}]}, **rules, **more)
        assert report.get("odds", [report])[0]["outcome"] == {"x": [4, 5, 1, 3, 0]}
        assert [mark["rule"] for mark in report["stand_ins"]] == ["club.hit"]


def test_a_refusal_that_any_roll_could_reach_refuses_the_odds():
    rules = club([{"roll": "r", "dice": "2d6"}, {"refuse": "Not on {r}.", "when": "r == 12"}], "r")
    assert x(rules, dice=[6, 5]) == 11
    assert ruling("club.go", dice=[6, 6], force=True, **rules)["overruled"] == ["Not on 12."]
    with pytest.raises(Refusal, match="Not on 12"):
        chances(rules)
    assert chances(rules, force=True)[12] == Fraction(1, 36)


def test_true_and_one_are_different_outcomes():
    steps = [{"roll": "r", "dice": "d2"}, {"let": "y", "be": "true if r == 1 else 1"}]
    rows = ruling("club.go", odds=True, by="x", **club(steps, "y"))["odds"]
    assert sorted(repr(row["outcome"]) for row in rows) == ["1", "True"]


def test_exploding_dice_leave_a_remainder():
    steps = [{"roll": "r", "dice": "d6!"}, {"roll": "s", "dice": "d2", "when": "r > 6"}]
    report = ruling("club.go", odds=True, by="x", **club(steps, "s"))
    assert report["odds"][0]["p"] == "5/6"
    assert not report["exact"]


def test_the_limits_hold_on_both_sides():
    def rounds(most, inner):
        loop = {"repeat": f"{inner} + wind", "steps": [{"let": "n", "be": "n + 1"}]}
        return club([{"repeat": most, "steps": [loop]}], "n")

    assert x(rounds(1, 1000)) == 1000
    with pytest.raises(FileError, match="at most 1,000 rounds"):
        x(rounds(1, 1000), {"wind": 1})
    assert x(rounds(271, 368)) == 271 * 368  # with its 272 repeats, 100,000 steps
    with pytest.raises(FileError, match="at most 100,000 steps"):
        x(rounds(100, 999))
    with pytest.raises(FileError, match="30 digits"):
        x(club([{"repeat": 99, "steps": [{"let": "n", "be": "n * n + 2"}]}], "n"))
    with pytest.raises(TooCostly, match="number of runs"):
        chances(club([{"roll": "r", "dice": "90d6"}], "r.dice[40]"))


def test_a_fight_to_the_finish_has_the_published_odds_of_risk():
    """Osborne, Markov chains for the RISK board game revisited (2003): 0.568 at ten against ten."""
    fight = [
        {"let": "a", "be": "min(us.hull, 3)"},
        {"let": "d", "be": "min(them.hull, 2)"},
        {"roll": "red", "dice": "(@a)d6"},
        {"roll": "white", "dice": "(@d)d6"},
        {"let": "won", "be": "sum(red.dice > white.dice)"},
        {"set": "them.hull", "to": "them.hull - won"},
        {"set": "us.hull", "to": "us.hull - min(a, d) + won"},
    ]
    loop = {"repeat": 1000, "until": "min(us.hull, them.hull) == 0", "steps": fight}
    found = chances(club([loop], "us.hull > 0", names=TWO), {"us.hull": 10, "them.hull": 10})
    assert round(float(found[True]), 3) == 0.568


def _random_steps(random, depth, may_call):
    def formula():
        names = ["a", "b", "wind", "us.hull", "them.hull", "1"]
        return " ".join(
            [random.choice(names), random.choice(["+", "-", "<"]), random.choice(names)]
        )

    def step():
        name, kind = random.choice("ab"), random.randrange(9 if depth else 6)
        inner = _random_steps(random, depth - 1, may_call) if kind > 5 else None
        call = {"call": "other", "names": {"us": "them", "them": "us"}, "as": name}
        return [
            {"roll": name, "dice": "d2"},
            {"roll": name, "dice": "d2"},
            {"let": name, "be": formula()},
            {"set": random.choice(["wind", "us.hull", "them.hull"]), "to": formula()},
            {"stop": True, "when": formula()},
            call if may_call else {"let": name, "be": 2},
            {"repeat": 2, "until": formula(), "steps": inner},
            {"each": "one", "in": "[us, them]", "steps": inner},
            {"steps": inner},
        ][kind] | ({"when": formula()} if random.random() < 0.3 else {})

    return [step() for _ in range(random.randint(1, 4))]


def test_exact_odds_agree_with_ruling_every_fall_of_the_dice():
    random, start, tried = Random(7), [{"let": "a", "be": 0}, {"let": "b", "be": 1}], 0
    while tried < 40:
        other = {"names": TWO, "steps": start + _random_steps(random, 1, False), "outcome": ["b"]}
        result = random.choice(["a", "a + b", "us.hull + wind", "[b, them.hull]"])
        rules = club(start + _random_steps(random, 2, True), result, {"other": other}, names=TWO)
        ruled, waiting = Counter(), [[]]
        while waiting and len(waiting[0]) < 6:
            dice = waiting.pop(0)
            try:
                ruled[repr(x(rules, dice=dice))] += Fraction(1, 2 ** len(dice))
            except DiceError:
                waiting += [[*fallen, face] for fallen, face in product([dice], [1, 2])]
        if not waiting:
            tried += 1
            rows = ruling("club.go", odds=True, by="x", **rules)["odds"]
            assert {repr(row["outcome"]): Fraction(row["p"]) for row in rows} == ruled, rules


def test_the_faces_of_a_few_exploding_dice_have_odds_and_of_many_are_refused_at_once(monkeypatch):
    def counting(dice):
        return club([{"roll": "r", "dice": dice}], "sum(r.dice == 6)")

    found = chances(counting("2d6!"))
    assert (found[0], found[1]) == (Fraction(25, 36), 2 * Fraction(5, 6) * Fraction(5, 36))
    assert 1 - sum(found.values()) < 1e-5
    assert chances(counting("d6r1"))[1] == pytest.approx(1 / 5, abs=1e-6)
    assert chances(counting("5d6ro1"))[5] == Fraction(7, 36) ** 5
    with pytest.raises(TooCostly, match="at most 4 dice"):
        chances(counting("5d6!"))
    monkeypatch.setattr("nap_cli.engine.referee.exact_odds._MOST_LEFT", 100)
    with pytest.raises(TooCostly, match="too many ways"):
        chances(counting("d6!>=2"))


@pytest.mark.parametrize(("dash", "other", "read"), [("—", 2, 0), ("-", 2, 0), ("-", "DR", "-")])
def test_a_dash_among_numbers_is_nought(dash, other, read):
    rules = club([{"look_up": "r", "table": "t"}], "r")
    rules["house_rules"]["tables"] = {"t": {"dice": "d6", "rows": {"1-3": dash, "4-6": other}}}
    assert x(rules, dice=[1]) == read
    rules = club([{"draw": "c", "deck": "d"}], "c.n")
    rules["house_rules"]["decks"] = {"d": [{"name": "A", "n": dash}, {"name": "B", "n": other}]}
    assert x(rules, cards=[["A"]]) == read


def test_a_card_that_says_no_is_false_and_is_told_by_its_own_name():
    rules = club([{"draw": "c", "deck": "d"}], "1 if c.fire else 0")
    cards = [{"name": "Mast, falls", "fire": "no"}, {"name": "Fire", "fire": "yes"}, "Dud"]
    rules["house_rules"]["decks"] = {"d": cards}
    assert chances(rules) == {0: Fraction(2, 3), 1: Fraction(1, 3)}
    report = ruling("club.go", cards=[["mast", "falls"]], **rules)
    assert report["cards"][0]["cards"] == ["Mast, falls"]


def test_a_choice_among_numbers_is_a_number():
    rules = club([{"choose": "n", "from": [1, 3]}, {"roll": "r", "dice": "(@n)d6"}], "r + n")
    assert x(rules, dice=[1, 2, 3], choices={"n": "3"}) == 9

"""How odds are printed, swept and compared."""

import csv
import io
import shlex

import pytest

AVOID = "avoid-battle --terrain hills --command 6"  # 2 + 6/3: escapes on 4 or less of a d8
SEA = "cardless sea-battle --attacker-fleets 1 --defender-fleets 1"


def rows_of(text):
    return [line.replace("█", "").split() for line in text.splitlines()]


def escapes(figures):
    return next(row["p"] for row in figures["odds"] if row["outcome"] == "escaped")


def test_the_chart_has_fraction_percent_running_totals_and_mean(nap):
    rows = rows_of(nap("odds 2d6"))
    assert ["2", "1/36", "2.8%", "100%", "2.8%"] in rows
    assert ["8", "5/36", "13.9%", "41.7%", "72.2%"] in rows
    assert rows[-1] == ["Mean", "7"]


def test_a_chance_too_small_for_a_float_is_not_nothing(nap):
    rows = rows_of(nap("odds '500d6 > 500'"))
    assert rows[2:] == [["no", "<0.1%"], ["yes", ">99.9%"]]


@pytest.mark.parametrize("width", [60, 80])
@pytest.mark.parametrize("what", ["100d6", "d1000", "d6!", "d100*d100", "d6*1000000+d20"])
def test_a_long_distribution_fits_a_screen(nap, monkeypatch, what, width):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = nap(["odds", what]).splitlines()
    assert len(lines) < 36
    assert max(map(len, lines)) <= width


def test_exploding_dice_state_their_remainder(nap):
    report = nap.json("odds d6!")
    assert report["exact"] is False
    assert 0 < report["remainder"]["probability"] < 1e-6
    assert "Not exact" in nap("odds d6!")


def test_a_procedure_prints_by_its_headline_with_means(nap):
    # Of the 5 in 9 rounds with a hit, 2 sink only the defender, 2 only the attacker, 1 both.
    rows = rows_of(nap(f"odds {SEA}"))
    assert ["attacker", "2/5", "40%"] in rows
    assert ["none", "1/5", "20%"] in rows
    assert ["attacker", "left", "0.4"] in rows
    assert ["1", "2/5", "40%", "40%", "100%"] in rows_of(nap(f"odds {SEA} --by attacker-left"))


def test_a_dry_run_shows_the_same_bars(nap):
    assert ["escaped", "1/2", "50%"] in rows_of(nap(f"{AVOID} -n"))


def test_a_sweep_tries_every_combination(nap):
    line = "odds avoid-battle --vary command=1..12 --vary terrain=plains,hills --by result"
    sweep = nap.json(line)["sweep"]
    assert len(sweep) == 24
    assert sweep[11]["values"] == {"command": 6, "terrain": "hills"}
    assert escapes(sweep[11]) == "1/2"
    assert ["6", "37.5%", "50%"] in rows_of(nap(line))
    assert "| 6 | hills | 50% | 50% |" in nap(f"{line} --markdown")
    table = list(csv.DictReader(io.StringIO(nap(f"{line} --csv").removeprefix("\ufeff"))))
    assert table[10] == {"command": "6", "terrain": "plains", "battle": "0.625", "escaped": "0.375"}


@pytest.mark.parametrize(
    ("vary", "chances"),
    [
        ("terrain.hills=1..3", ["3/8", "1/2", "5/8"]),
        ("campaign.avoid-battle.terrain.hills=3..1:2", ["5/8", "3/8"]),
        ("enemy-command=0,3", ["1/2", "3/8"]),
        ("modifier=-1,+1", ["3/8", "5/8"]),
        ("friendly-region", ["1/2", "5/8"]),
    ],
)
def test_what_can_be_varied(nap, vary, chances):
    report = nap.json(f"odds {AVOID} --by result --vary {vary}")
    assert [escapes(case) for case in report["sweep"]] == chances
    assert report["warnings"] == report["house_rules"] == []


def test_a_sweep_of_dice_fills_in_their_blanks(nap):
    out = nap("odds '{n}d{sides} >= 4' --vary n=1,2 --vary sides=4 --csv")
    assert out == '\ufeff"n","sides","yes"\r\n1,4,0.25\r\n2,4,0.8125\r\n'


def test_a_number_that_is_never_read_is_pointed_out(nap):
    assert "never read" in nap(f"odds {AVOID} --vary terrain.plains=1,2")


def test_a_comparison_shows_what_a_house_rule_changes(nap):
    (nap.folder / "steep.yaml").write_text("campaign.avoid-battle.terrain.hills: 3")
    report = nap.json(f"odds {AVOID} --compare steep.yaml --by result")
    assert (escapes(report), escapes(report["compare"])) == ("1/2", "5/8")
    assert report["house_rules"] == []
    assert ["escaped", "50%", "62.5%", "+12.5"] in rows_of(
        nap(f"odds {AVOID} --compare steep.yaml")
    )
    swept = nap("odds avoid-battle --command 6 --compare steep.yaml --vary terrain=plains,hills")
    assert ["plains", "62.5%", "37.5%"] in rows_of(swept)
    assert "50% → 62.5%" in swept


def test_csv_and_markdown_keep_stand_ins_in_sight(nap):
    line = "odds combat-cards --attacker-corps infantry=1 --defender-corps infantry=1"
    assert "Stand-in: the French deck" in nap(f"{line} --markdown")
    ran = nap.run(f"{line} --csv")
    assert "Stand-in" in ran.err
    assert [row[0] for row in csv.reader(io.StringIO(ran.out))][1:] == [
        "attacker",
        "defender",
        "none",
    ]


def test_players_text_is_inert_in_csv_and_markdown(nap):
    rows = r'{1: "=1+1", 2: "@a|b", 3: "\e[31m+", 4: -2, 5: "-x", 6: "<b>*"}'
    (nap.folder / "t.yaml").write_text(f"dice: d6\nrows: {rows}")
    cells = [row[0] for row in csv.reader(io.StringIO(nap("odds table t.yaml --csv")))]
    assert cells[1:] == ["'=1+1", "'@a|b", r"\x1b[31m+", "-2", "'-x", "<b>*"]
    page = nap("odds table t.yaml --markdown")
    assert r"| @a\|b |" in page
    assert r"| \<b>\* |" in page


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{AVOID} --by reslt", "Did you mean result?"),
        (f"{AVOID} --vary comand=1..3", "Did you mean command?"),
        (f"{AVOID} --vary command", "needs values"),
        (f"{AVOID} --vary command=1..x", "write a range"),
        (f"{AVOID} --vary command=1 --vary command=2", "twice"),
        (f"{AVOID} --vary command=1..999999999", "the limit is 10,000"),
        (f"{AVOID} --vary terrain=hills,hells", "not 'hells'"),
        (f"{AVOID} --vary terrain.hills=steep", "not 'steep'"),
        (f"{AVOID} --csv --json", "only one"),
        ("2d6 --vary n=1..3", "no {n}"),
        ("", "Name dice"),
        ("fire.csv", "put table before"),
    ],
)
def test_a_wrong_question_names_its_cause(nap, line, cause):
    assert cause in nap.fails(f"odds {line}", 2)


def test_a_refusal_gives_the_simulation_to_run(nap):
    command = nap.fails("odds '10000d6 + 1' --csv", 2).splitlines()[-1].strip()
    assert command == "nap simulate '10000d6 + 1' --csv"
    assert nap([*shlex.split(command)[1:], "--runs", "2"]).startswith(
        '\ufeff"outcome","probability","low","high"'
    )
    assert "nap simulate 10000d6\n" in nap("roll 10000d6 -n --label big")


def test_several_fields_have_a_column_each(nap):
    text = nap(f"odds {SEA} --by attacker_left,defender_left --csv").removeprefix("\ufeff")
    head, *rows = csv.reader(io.StringIO(text))
    assert head == ["attacker_left", "defender_left", "probability"]
    assert [row[:2] for row in rows] == [["0", "0"], ["0", "1"], ["1", "0"]]

from fractions import Fraction

import pytest

from nap_cli.charts.chart import Chart
from nap_cli.charts.lookup import file_chart
from nap_cli.charts.ranges import ENDLESS, span_of
from nap_cli.errors import FileError
from nap_cli.records.load import Invalid, read
from nap_cli.rulebook.rulebook import PRINTED
from tests.support import need_posix

FIRE = """\
2d6,1-2,3-5,6+
<=4,0,0,1
5-7,0,1,2
8-10,1,2,3
11+,2,3,Déroute
Modifiers
woods,-1
flank,+2
"""
FIRE_YAML = """\
dice: 2d6
columns: [1-2, 3-5, 6+]
modifiers: {woods: -1, flank: +2}
rows:
  <=4: [0, 0, 1]
  5-7: [0, 1, 2]
  8-10: [1, 2, 3]
  11+: [2, 3, Déroute]
"""


@pytest.fixture
def fire(ulm):
    (ulm.folder / "fire.csv").write_text(FIRE, encoding="utf-8")
    ulm("set tables.fire fire.csv")
    return ulm


def chart_in(folder, content, name="fire.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    chart = file_chart(str(folder / name), PRINTED)
    return chart._replace(title="", spans=[span[:2] for span in chart.spans])


@pytest.mark.parametrize(
    ("texts", "ends"),
    [
        (["2-4", "2–4", "2 - 4", "2..4", "2 to 4", "2,3,4", "02-04"], (2, 4)),
        (["<=1", "≤1", "<2", "1-", "1 or less"], (-ENDLESS, 1)),
        (["12+", ">=12", "≥ 12", ">11", "12 or more"], (12, ENDLESS)),
        (["-3--1", "−3 to −1"], (-3, -1)),
        (["96-00"], (96, 100)),
    ],
)
def test_ranges_as_people_write_them(texts, ends):
    assert {span_of(text)[:2] for text in texts} == {ends}


@pytest.mark.parametrize(
    "saved",
    [
        FIRE.encode("utf-8-sig"),
        FIRE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        FIRE.replace(",", ";"),
        "sep=;\n" + FIRE.replace(",", ";"),
        FIRE.replace("\n", "\r"),
        "Fire table,,,\n1805\n,,,\n" + FIRE,
        "Fire (2d6)\n" + FIRE.replace("2d6", "Roll"),
        FIRE.replace("2d6", "Dice (2d6)"),
        FIRE.replace("\n", "\n,,,\n\n"),
        "".join(f",{line},,\n" for line in FIRE.splitlines()),
        FIRE.replace("5-7", "5–7").replace("8-10", "'8-10").replace(",0,1,2", ", 0 ,1.0,2"),
        FIRE.replace("Modifiers", "A rout ends the fight.\nDie roll modifiers:,Value"),
        FIRE.replace("woods,-1", "−1,woods"),
        FIRE.replace("6+", "6+,Notes").replace("0,0,1", "0,0,1,poor"),
        FIRE + "Total,+1\n",
        FIRE.replace("Modifiers", "Total,3,6,6\nNote:,A rout ends it.\nModifiers\nName,Value"),
        FIRE.replace("woods,-1", "-1 woods").replace("flank,+2", "flank: +2"),
        FIRE.replace(",", ";")
        .replace(";1", ";1,00")
        .replace("1,00-2", "1-2")
        .replace("s;-1", "s;-1,00"),
        FIRE.replace("7,0,1,2", "7,0.00,1.00,2.00"),
        FIRE.replace("7,0,1,2", "7,0E+00,1.00E+00,2"),
        FIRE.replace("2d6", "2d6 roll"),
        "Modifiers\nwoods,-1\nflank,2\n\n" + FIRE.partition("Modifiers")[0],
        FIRE.partition("Modifiers")[0]
        .replace("6+", "6+,,Modifiers,")
        .replace("0,0,1", "0,0,1,,woods,-1")
        .replace("7,0,1,2", "7,0,1,2,,flank,2"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert chart_in(tmp_path, saved) == chart_in(tmp_path, FIRE_YAML, "fire.yaml")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("5-7", "6-7", "3: Rows '<=4' and '6-7' leave a gap: no row has 5."),
        ("5-7", "5-9", "4: Rows '5-9' and '8-10' overlap at 8 to 9."),
        ("5-7", "7-5", "3: Row '7-5' runs backwards."),
        ("<=4", "four", "2: 'four' is no row"),
        ("11+", "11x", "5: '11x' is no row"),
        *(
            ("5-7", date, f"3: '{date}' looks like a date")
            for date in ("07-May", "May-07", "5/7/2025", "2025-05-07", "05. Jul", "45784")
        ),
        ("3-5", "5-Mar", "1: '5-Mar' looks like a date"),
        ("3-5", "02:01", "1: '02:01' looks like a date or time"),
        ("0,0,1", "0,#REF!,1", "2: '#REF!' is a spreadsheet's error"),
        ("0,0,1", "0,#ERROR!,1", "2: '#ERROR!' is a spreadsheet's error"),
        ("<=4", "00-04", "2: Row '00-04' runs backwards: 00 is 100."),
        ("0,0,1", "0,0,1,9", "2: '9' has no heading"),
        ("2d6", "Roll", "1: The chart names no die"),
        ("3-5", "1-2", "1: There are two columns '1-2'"),
        ("woods,-1", "woods,lots", "7: a modifier is a name and a whole number"),
    ],
)
def test_a_faulty_sheet_names_the_line_and_the_cause(tmp_path, old, new, fault):
    with pytest.raises(FileError) as error:
        chart_in(tmp_path, FIRE.replace(old, new))
    assert f"fire.csv:{fault}" in str(error.value)


def test_a_row_of_the_wrong_length_is_named():
    with pytest.raises(Invalid, match="Row '2' has 1 result, for 2 columns"):
        read(Chart, {"dice": "d2", "columns": ["a", "b"], "rows": {"1": [0, 0], "2": [1]}})


@pytest.mark.parametrize(
    ("flags", "result"),
    [
        ("--column 3-5 --dice 3,4", 1),
        ("--column 3-5 --dice 4,4", 2),
        ("--column 2 --dice 4,4", 1),
        ("--column 3 --dice 4,4", 2),
        ("--column 0 --dice 4,4", 1),
        ("--column 3 --shift 9 --dice 4,4", 3),
        ("--column 3 --shift -1 --dice 4,4", 1),
        ("--column 3 --apply woods --dice 4,4", 1),
        ("--column 40 --apply flank,woods --modifier '+2 fog' --dice 4,4", "Déroute"),
    ],
)
def test_a_roll_reads_the_right_cell(fire, flags, result):
    assert fire.json(f"table fire {flags}")["outcome"]["result"] == result


def test_off_either_end_reads_as_that_end(nap):
    (nap.folder / "t.csv").write_text("d2,Result\n1,low\n2,high")
    for modifier, result in (("-5", "low"), ("+5", "high")):
        assert nap.json(f"table t.csv --modifier {modifier}")["outcome"]["result"] == result


def test_a_d66_chart_has_no_gap_between_its_tens(nap):
    (nap.folder / "t.csv").write_text("d66,Result\n11-16,low\n21-66,high")
    assert nap.json("table t.csv --dice 1,6")["outcome"]["result"] == "low"
    assert "Total 21" in nap("table t.csv --dice 1,6 --modifier +1")
    assert [row["p"] for row in nap.json("odds table t.csv --modifier +1")["odds"]] == [
        "5/36",
        "31/36",
    ]


def test_any_expression_may_be_a_charts_dice(nap):
    (nap.folder / "t.yaml").write_text("dice: 2d6kh1\nrows: {1-5: miss, 6: hit}")
    assert [row["p"] for row in nap.json("odds table t.yaml")["odds"]] == ["25/36", "11/36"]
    assert nap.json("table t.yaml --dice 6,1")["outcome"]["result"] == "hit"


def test_a_roll_is_explained_journalled_and_replayed_on_the_chart_as_it_was(fire):
    out = fire("table fire --column 6 --apply flank --dice 3,3")
    assert "+2      Flank" in out
    assert "Total 8, row 8-10, column 6+: 3" in out
    (fire.folder / "fire.csv").unlink()
    assert "Fire: 3" in fire("log")
    assert "all agree" in fire("replay")


def test_odds_of_a_table(fire):
    rows = fire.json("odds table fire --column 6 --by result")["odds"]
    chances = [(1, "1/6"), (2, "5/12"), (3, "1/3"), ("Déroute", "1/12")]
    assert [(row["outcome"], row["p"]) for row in rows] == chances
    sweep = fire.json("odds table fire --vary column")["sweep"]
    assert [case["values"]["column"] for case in sweep] == ["1-2", "3-5", "6+"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fier", "Did you mean fire?"),
        ("fire", "Give --column: 1-2, 3-5 or 6+."),
        ("fire --column x", "not among the table's columns"),
        ("fire --column 1 --apply wods", "Did you mean woods?"),
    ],
)
def test_a_wrong_request_names_its_cause(fire, line, cause):
    assert cause in fire.fails(f"table {line}", 2)


def test_check_finds_a_fault_in_a_games_table(ulm):
    ulm.write(ulm.game.read_text("utf-8") + "tables:\n  t: {dice: d6, rows: {1-2: a, 4-6: b}}\n")
    assert "leave a gap" in ulm.fails("check")


@pytest.mark.parametrize("path", ["../secret.csv", "{folder}/secret.csv", "link.csv"])
def test_a_game_cannot_lead_nap_out_of_its_folder(nap, path):
    (nap.folder / "secret.csv").write_text("d2,Result\n1-2,private")
    (inner := nap.folder / "theirs").mkdir()
    if path == "link.csv":
        need_posix()
        (inner / path).symlink_to(nap.folder / "secret.csv")
    entry = path.format(folder=nap.folder)
    (inner / "game.yaml").write_text(f"format: 1\nrules: [campaign]\ntables:\n  t: {entry}\n")
    for command in ("table t", "odds table t", "check"):
        assert "outside the game's folder" in nap.fails(f"-g theirs/game.yaml {command}")


def test_a_chart_with_exploding_dice_has_odds_with_a_remainder(nap):
    (nap.folder / "t.csv").write_text("d6!,Hits\n1-5,0\n6-11,1\n12+,2")
    figures = nap.json("odds table t.csv")
    none, one, two = (Fraction(row["p"]) for row in figures["odds"])
    left = Fraction(figures["remainder"]["p"])
    assert (none, one, two + left) == (Fraction(5, 6), Fraction(5, 36), Fraction(1, 36))
    assert 0 < left < 1e-6
    assert not figures["exact"]
    assert "Mean 0.19" in nap("odds table t.csv")  # 7/36


def test_a_d10_chart_from_zero_to_nine_is_read_from_zero(nap):
    sheet = nap.folder / "t.csv"
    for dice, last, result in (("d10", "9", "low"), ("d10", "9+", "high")):
        sheet.write_text(f"{dice},Result\n0,low\n1-8,middle\n{last},high")
        assert nap.json("table t.csv --dice 0")["outcome"]["result"] == result

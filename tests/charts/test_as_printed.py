"""Charts as they were printed, saved or pasted."""

import datetime
import zipfile

import openpyxl
import pytest


def result(nap, text, flags, name="t.csv"):
    (nap.folder / name).write_text(text, encoding="utf-8")
    return nap.json(f"table {name} {flags}")


@pytest.mark.parametrize(
    ("headings", "column", "expected"),
    [
        ("1-4,1-2,1-1,2-1,3-1", "1", "c"),
        ("1-4,1-2,1-1,2-1,3-1", "2.99", "d"),
        ("1:2,1:1,2:1,3:1,5:1+", "17:6", "c"),
        ("1:2,1:1,2:1,3:1,5:1+", "18:6", "d"),
        ("1:2,1:1,2:1,3:1,5:1 or more", "60:1", "e"),
        ("1:2,1:1,2:1,3:1,5:1+", "3:0", "e"),
        ("1:2,1:1.5,1:1,3:2,2:1", "4:6", "b"),
        ('1:2,"1:1,5",1:1,3:2,2:1', "13:20", "a"),
        ('1-1,2-1,3-1,"4-1, 5-1",6-1', "11:2", "d"),
        ("<1:2,1:2,1:1,2:1,>2:1", "2:1", "d"),
        ("1-2,3-5,6-8,9-10,11+", "4", "b"),
        ("-4/-3,-2/-1,0,+1/+2,+3", "-1", "b"),
        ("Line/Column,Square,10 men,100 men,Rout", "column", "a"),
    ],
)
def test_a_column_is_found_by_its_odds_or_any_of_its_values(nap, headings, column, expected):
    report = result(nap, f"d6,{headings}\n1-6,a,b,c,d,e\n", f"--column={column} --dice 1")
    assert (report["outcome"]["result"], report["warnings"]) == (expected, [])


def test_odds_below_the_first_column_get_a_warning(nap):
    report = result(nap, "d6,1:2,1:1\n1-6,a,b\n", "--column 4:9 --dice 1")
    assert report["outcome"]["result"] == "a"
    assert "below the first column" in report["warnings"][0]


def test_a_part_of_a_number_names_no_column(nap):
    result(nap, "d6,10 men,Guns\n1-6,a,b\n", "--column guns")
    assert "not among" in nap.fails("table t.csv --column 1", 2)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("1,Frost\n2,Rain\n3-6,Fine\n", "--dice 2"),
        ("Weather,\n1,Frost\n2,Rain\n3-6,Fine\n", "--dice 2"),
        ("Roll,Weather\n2-6,Fine\n7-12,Rain\n", "--dice 3,4"),
        ("Roll,Weather\n1-4,Fine\n5-7,Rain\n", "--roll d4+d4-1 --dice 3,4"),
        ("From,To,Weather\n2,5,Fine\n6,12,Rain\n", "--dice total=6"),
        ("min,max,Weather\n1,1,Rain\n2,6,Fine\n", "--dice 1"),
        ('2d6,Weather\n"2,12",Rain\n3-11,Fine\n', "--dice 6,6"),
        ("d100,Weather\n00-09,Rain\n10-99,Fine\n", "--dice 00"),
        ("d100,Weather\n01-90,Fine\n91-00,Rain\n", "--dice 00"),
        ("Roll,Weather\n0-4,Rain\n5-9,Fine\n", "--dice 0"),
        ("d6,Season,\n,Spring,Autumn\n1-6,Fine,Rain\n", "--column autumn"),
        (",Season,\nd6,Spring,Autumn\n1-6,Fine,Rain\n", "--column autumn"),
        ("Die,North,,South,\nroll,Day,Night,Day,Night\n1-6,a,b,Rain,d\n", "--column 'south day'"),
        (",North,,South,\nd6,Day,Night,Day,Night\n1-6,a,b,Rain,d\n", "--column 'south day'"),
        ("Autumn,Spring,d6\nFine,Fine,1-3\nRain,Fine,4-6\n", "--column autumn --dice 4"),
        ("```csv\nd6,Weather\n1-6,Rain\n```\n", ""),
        ("d6,Range,Sky\n,(yards),(by day)\n1-6,100,Rain\n", "--column sky"),
    ],
)
def test_a_sheet_is_read_as_it_stands(nap, text, flags):
    assert result(nap, text, flags)["outcome"]["result"] == "Rain"


def test_the_die_is_assumed_only_where_the_rows_fit_one(nap):
    assert "d6 is assumed" in result(nap, "1-3,a\n4-6,b\n", "")["warnings"][0]
    (nap.folder / "t.csv").write_text("Roll,Result\n1-3,a\n4-7,b\n")
    assert "--roll" in nap.fails("table t.csv")


def test_rows_that_fit_another_die_get_a_warning_unless_modified(nap):
    assert "fit d6" in result(nap, "d20,Sky\n1-4,a\n5-6,b\n", "")["warnings"][0]
    assert nap.json("table t.csv --modifier +1")["warnings"] == []


PAGE = """# Our charts

Some words | with a bar.

## Fire

| 2d6 | **Near** | Far |
|---|---|---|
| **2-7** | *Miss* | Miss |
| **8-12** | Lose {d4} men | {table morale} |

Modifiers:

- -1 woods

## Morale

| d6 | Result |
|---|---|
| 1-2 | Rout |
| 3-6 | Hold |
"""


def test_markdown_with_several_charts_that_roll_within_their_results(ulm):
    (ulm.folder / "c.md").write_text(PAGE)
    assert "Fire and Morale" in ulm.fails("table c.md")
    fire = "table c.md#fire --column"
    assert ulm.json(f"{fire} near --dice 4,4,3")["outcome"]["result"] == "Lose 3 men"
    assert ulm.json(f"{fire} near --dice 4,4 --apply woods")["outcome"]["result"] == "Miss"
    assert ulm.json(f"{fire} all --dice 4,4,1,2")["outcome"]["row"] == ["Lose 1 men", "Rout"]
    odds = ulm.json(f"odds {fire} far --by result")["odds"]
    assert {row["outcome"]: row["p"] for row in odds} == {
        "Miss": "7/12",
        "Rout": "5/36",
        "Hold": "5/18",
    }
    (ulm.folder / "c.md").unlink()
    assert ulm.json("replay")["differences"] == []


def test_charts_that_call_each_other_in_a_ring_are_an_error(nap):
    (nap.folder / "a.csv").write_text("d6,Result\n1-6,{table b}\n")
    (nap.folder / "b.csv").write_text("d6,Result\n1-6,{table a}\n")
    assert "ring: a → b → a" in nap.fails("table a.csv").replace("->", "→")


@pytest.mark.parametrize(("spelt", "value"), [("+2", 2), ("7.10", "7.10"), ("010", 10)])
def test_a_result_keeps_its_spelling(nap, spelt, value):
    outcome = result(nap, f"dice: d6\nrows:\n  1-6: {spelt}\n", "", "t.yaml")["outcome"]
    assert outcome == {"result": value, "text": spelt}
    assert f": {spelt}" in nap("table t.yaml")


def workbook(nap, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(nap.folder / "b.xlsx")
    return book


def test_a_workbook_has_a_chart_on_each_sheet_and_a_time_is_read_as_odds(nap):
    melee = [["d6", datetime.time(1, 2), datetime.time(3, 1)], [1, 0, 2.0], ["2-6", 1, 3]]
    workbook(
        nap, Notes=[["Read me"]], Melee=melee, Dated=[["d6", "x"], [datetime.date(2026, 1, 6), 1]]
    )
    assert nap.json("table b.xlsx#melee --column 9:3 --dice 1")["outcome"]["result"] == 2
    assert "b.xlsx#Dated:2: '2026-01-06' looks like a date" in nap.fails("table b.xlsx#dated")


def test_a_workbook_past_a_limit_or_damaged_is_refused(nap):
    book = workbook(nap, One=[["d6", "x"], ["1-6", 1]])
    book["One"]["ALM1000"] = 1
    book.save(nap.folder / "b.xlsx")
    assert "1,000,000 cells" in nap.fails("table b.xlsx")
    with zipfile.ZipFile(nap.folder / "b.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * 50_000_001)
    assert "50 MB" in nap.fails("table b.xlsx")
    (nap.folder / "b.xlsx").write_text("no zip")
    assert "no workbook" in nap.fails("table b.xlsx")

"""Charts as they were printed, saved or pasted."""

import pytest

from nap_cli.charts.lookup import file_chart
from nap_cli.errors import FileError
from nap_cli.rulebook.rulebook import PRINTED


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


CRT = "d6,1:1,2:1,3:1\n1-3,a,b,c\n4-6,d,e,f\n"
CRT_PAGE = "# Combat\n\n|d6|1:1|2:1|3:1|\n|-|-|-|-|\n|1-3|a|b|c|\n|4-6|d|e|f|\n\n"


def chart_of(folder, text, name="t.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return file_chart(str(folder / name), PRINTED)


@pytest.mark.parametrize(
    "text",
    [
        CRT + "\nModifiers\nFog,-1\n\nColumn shifts\nRiver,-1\n",
        CRT + "Column shifts\nRiver,-1\nDie roll modifiers\nFog,-1\n",
        CRT + "Shifts\nSituation,Value\nRiver,1L\nDRM\nFog,-1\n",
        CRT + "Modifiers\nRiver,L1\nFog,-1\n",
        CRT + "Modifiers\nRiver,1 column left\nFog,-1\n",
        CRT + "Modifiers\nFog,-1\nRiver,-1 column\n",
        CRT + "\nFog,-1\n\nSituation,Shift\nRiver,-1\n",
        CRT + "\nTerrain,Columns\nRiver,-1\n\nWeather,Effect\nFog,-1\n",
        CRT + "Situation,DRM,Shift\nFog,-1,\nRiver,,-1\n",
        CRT + "Modifiers\nFog,-1\nModifiers (columns)\nTerrain\nRiver,-1\n",
        CRT + "\nMod,Situation\n-1,Fog\n\nShift,Situation\n-1,River\n",
        CRT + "Modifiers\nInfantry in column\nColumns fire once.\nFog,-1\nShifts\nRiver,-1\n",
        "Fire +1\n" + CRT.replace("4-6", "\nover 3") + "\nFog,-1\nRiver,1L\nNote: guns are at -1\n",
        "Column shifts\nRiver,-1\n\n" + CRT + "Modifiers\nFog,-1\n",
        "d6,1:1,2:1,3:1,,Shifts,\n1-3,a,b,c,,River,-1\n4-6,d,e,f\nModifiers\nFog,-1\n",
        CRT_PAGE + "|Situation|Mod|\n|-|-|\n|Fog|-1|\n\n|Situation|Shift|\n|-|-|\n|River|-1|\n",
        CRT_PAGE + "## Weather\n\n- Fog: -1\n\n## Column shifts\n\n- River: -1\n",
        CRT_PAGE + "Modifiers:\n\n- -1 Fog\n\nShift the column for these:\n\n- River -1\n",
        CRT_PAGE + "## Shifts\n|Mod|Why|\n|-|-|\n|-1|River|\n## DRMs\n|Mod|Why|\n|-|-|\n|-1|Fog|\n",
    ],
)
def test_a_list_modifies_the_roll_or_shifts_the_column_as_its_heading_says(tmp_path, text):
    chart = chart_of(tmp_path, text, "t.md" if text.startswith("#") else "t.csv")
    assert (chart.modifiers, chart.shifts) == ({"Fog": -1}, {"River": -1})
    assert chart.rows == (("a", "b", "c"), ("d", "e", "f"))


@pytest.mark.parametrize("last", ["six,+2\n", "six,Rout\nwoods,-1\n"])
def test_a_mistyped_last_row_is_no_list_of_modifiers(tmp_path, last):
    with pytest.raises(FileError, match="'six' is no row"):
        chart_of(tmp_path, f"d6,Result\n1-5,+1\n{last}")


def test_shifts_are_summed_explained_and_replayed_and_leave_the_roll_alone(ulm):
    text = CRT + "Shifts\nRiver,2L\nFlank,R1\nModifiers\nFog,-1\n"
    for applied, cell in (("river", "d"), ("flank", "f"), ("river,flank,flank", "e"), ("fog", "b")):
        report = result(ulm, text, f"--column 2:1 --dice 4 --apply {applied}")
        assert report["outcome"]["result"] == cell
    assert "River: 2 columns left" in ulm("table t.csv --column 3:1 --apply river")
    odds = ulm.json("odds table t.csv --column 1:1 --apply flank --by result")["odds"]
    assert {row["outcome"]: row["p"] for row in odds} == {"b": "1/2", "e": "1/2"}
    assert "changes nothing" in ulm.json("table t.csv --column all --apply flank")["warnings"][0]
    assert ulm.json("replay")["differences"] == []


@pytest.mark.parametrize(
    "text",
    [
        "d6,Event,d6,Event\n1-2,a,5,c\n3-4,b,6,d\n",
        "d6,Event,,d6,Event,,d6,Event\n1-2,a,,3-4,b,,6,d\n,,,5,c\n",
        "From,To,Event,From,To,Event\n1,2,a,5,5,c\n3,4,b,6,6,d\n",
        "d6,Event,d6\n1-2,a,1-2\n3-4,b,3-4\n5,c,5\n6,d,6\n",
        "d6,Event\n1-2,a\n3-4,b\n\nd6,Event\n5:,c\n6*,d\n",
    ],
)
def test_a_chart_in_parts_is_one_chart(tmp_path, text):
    chart = chart_of(tmp_path, text)
    assert (chart.columns, chart.rows) == ((), (("a",), ("b",), ("c",), ("d",)))


@pytest.mark.parametrize("other", ["d6", "2d6"])
def test_different_charts_side_by_side_are_not_mixed(tmp_path, other):
    with pytest.raises(FileError, match="side by side"):
        chart_of(tmp_path, f"d6,Event,,{other},Morale\n1-3,a,,1-4,c\n4-6,b,,5+,d\n")


@pytest.mark.parametrize(
    ("title", "rows", "dice"),
    [
        ("D3 Foraging", ("1-4", "5-6"), "d6"),
        ("D12 Foraging", ("1-5", "6+"), "d6"),
        ("D4 Foraging", ("1-3", "4"), "D4"),
        ("D3 Foraging (2d6)", ("<=6", "7+"), "2d6"),
        ("Foraging, 2d6", ("1-4", "5-6"), "d6"),
        ("Foraging (2d6)", ("0-6", "7-14"), "2d6"),
    ],
)
def test_a_title_names_the_die_only_if_the_rows_fit_it(tmp_path, title, rows, dice):
    text = "{}\nRoll,Found\n{},a\n{},b\n".format(f'"{title}"', *rows)
    assert chart_of(tmp_path, text).dice.text == dice


WEATHER = "\n# Weather\n\n| d6 | Sky |\n|---|---|\n| 1-6 | Fair |\n"


@pytest.mark.parametrize(
    "table",
    [
        "| 2d6 | Wound |\n| : - : | --- |\n| 2-7: | Light |\n| 8-12: | Grave |\n",
        "| 2d6 | Wound |\n| 2-7 | Light |\n| 8-12 | Grave |\n",
        "| 2d6 | Wound |\n|---|\n| 2-7 | Light |\n\n| 8-12 | Grave |\n",
        "2d6 | Wound\n--- | ---\n<8 | Light\n>7 | Grave\n",
        "```\n| 2d6 | Wound |\n|---|---|\n| 2-7 | Light |\n| 8-12 | Grave |\n```\n",
        "> | 2d6 | Wound |\n> |---|---|\n> | 2-7 | Light |\n> | 8-12 | Grave |\n",
        "|2d6|Wound|\n|-|-|\n|2-7|~~None~~ Light|\n|~~8~~|~~Bad~~|\n|8-12|<del>Dead</del>Grave|\n",
        "|2d6|Wound|\n|-|-|\n|2-7|Light|\n<!-- |8|Bad| -->\n|8-12|Grave|\n",
    ],
)
def test_a_markdown_table_is_read_however_it_was_typed(tmp_path, table):
    (tmp_path / "t.md").write_text(f"# Wounds\n\n{table}{WEATHER}", encoding="utf-8")
    assert file_chart(f"{tmp_path}/t.md#wounds", PRINTED).rows == (("Light",), ("Grave",))


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("| 2d6 | Wound |\n|---|---|\n| low | Light |\n", "line 5: 'low' is no row"),
        ("| 2d6 | Wound |\n|---|---|\n| 2-12 | Light | Grave |\n", "'Grave' has no heading"),
        ("- 2-7: Light\n- 8-12: Grave\n", "line 3 looks like a row"),
        ("<table><tr><td>2-7</td></tr><tr><td>8-12</td></tr></table>\n", "line 3 looks like a row"),
    ],
)
def test_a_markdown_chart_that_cannot_be_read_is_not_dropped(nap, table, fault):
    (nap.folder / "t.md").write_text(f"# Wounds\n\n{table}{WEATHER}")
    assert "several charts: Wounds and Weather" in nap.fails("table t.md")
    assert fault in nap.fails("table t.md#wounds")
    assert nap.json("table t.md#weather")["outcome"]["result"] == "Fair"


def test_two_tables_under_one_heading_are_two_charts(nap):
    (nap.folder / "t.md").write_text(WEATHER + "\n**Wind**\n\n|d6|Wind|\n|-|-|\n|1-6|Calm|\n")
    assert "several charts: Weather and Wind" in nap.fails("table t.md")


@pytest.mark.parametrize("date", ["2-Jan", "Jan-02", "02. Jan", "1/2/2026", "1/2/26", "13-Jan"])
def test_a_result_that_became_a_date_is_refused_unless_marked_as_text(tmp_path, date):
    with pytest.raises(FileError, match=f"t.csv:2: '{date}' looks like a date"):
        chart_of(tmp_path, f"d6,Losses\n1-6,{date}\n")
    assert chart_of(tmp_path, f"d6,Losses\n1-6,'{date}\n").rows == ((date,),)


@pytest.mark.parametrize("text", ["1/2", "2-Marines", "1. General", "18 June", "1815-06-18"])
def test_a_result_that_no_spreadsheet_made_is_no_date(tmp_path, text):
    assert chart_of(tmp_path, f"d6,Losses\n1-6,{text}\n").rows == ((text,),)


@pytest.mark.parametrize(
    "rows", ['1-3,"Hold\n4-6,Rout\n', '1-3,"Hold\n4-6,"Rout"\n', '1-6,"Hold', '1-3,"\n4-6,"\n']
)
def test_an_unclosed_quote_is_named(tmp_path, rows):
    with pytest.raises(FileError, match=r"t\.csv:2: on this line a quote is never closed"):
        chart_of(tmp_path, f"d6,Result\n{rows}")


def test_quotes_that_are_closed_or_are_inches_do_no_harm(tmp_path):
    text = 'd6,Result\n1-2,"Halt,\nthen fire"\n3-4,Back 6"\n5-6,"Guard" holds\n'
    assert chart_of(tmp_path, text).rows == (("Halt, then fire",), ('Back 6"',), ("Guard holds",))


@pytest.mark.parametrize(("codec", "town"), [("cp1250", "Łódź"), ("cp1251", "Бородино")])
def test_a_chart_that_is_not_in_unicode_needs_its_encoding(nap, codec, town):
    (nap.folder / "t.csv").write_text(f"d6;Town\n1-6;{town}\n", encoding=codec)
    assert "--encoding" in nap.fails("table t.csv")
    assert nap.json(f"table t.csv --encoding {codec}")["outcome"]["result"] == town
    assert (
        nap.json(f"odds table t.csv --encoding {codec} --by result")["odds"][0]["outcome"] == town
    )

"""What the author of a workbook sees is what nap reads."""

import datetime
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from nap_cli.charts.lookup import file_chart
from nap_cli.documents.sheets import workbook
from nap_cli.documents.sheets.workbook_reader import reply_to
from nap_cli.errors import FileError
from nap_cli.rulebook.rulebook import PRINTED
from tests.support import ROOT


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def ods(path, tables):
    names = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)
    styles = (
        '<style:style style:name="hid"><style:table-properties table:display="false"/>'
        '</style:style><style:style style:name="out">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f"<office:d {spaces}>{styles}{tables}</office:d>")
    return str(path)


def table(name, *rows, style=""):
    return (
        f'<table:table table:name="{name}" table:style-name="{style}">{"".join(rows)}</table:table>'
    )


def row(*cells, repeated=1):
    cells = "".join(one if one.startswith("<table:") else cell(one) for one in cells)
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def test_an_xlsx_chart_is_read_as_it_looks(tmp_path):
    struck = CellRichText(TextBlock(InlineFont(strike=True), "Rout "), "Hold")
    rows = [
        ["Musketry"],
        ["d6", "Line", None, "Square"],
        [None, "Near", "Far"],
        ["1-2", "Miss"],
        ["3-4", struck, datetime.time(14, 5), 1],
        ["3-4", "old", "old", "old"],
        ["5-6", 2.0, datetime.time(14, 5), 1],
    ]
    book = xlsx(Draft=[["d6", "x"], ["1-6", "Old"]], Fire=rows, Shifts=[["River", -1]])
    book["Draft"].sheet_state, fire = "hidden", book["Fire"]
    for cells in ("A1:D1", "A2:A3", "B2:C2", "D2:D3", "B4:D4"):
        fire.merge_cells(cells)
    for one in fire[6]:
        one.font = Font(strike=True)
    fire["C5"].number_format, fire["C7"].number_format = "h:mm", "hh:mm AM/PM"
    book.save(tmp_path / "b.xlsx")
    chart = file_chart(f"{tmp_path}/b.xlsx", PRINTED)
    assert (chart.title, chart.columns) == ("Musketry", ("Line Near", "Line Far", "Square"))
    assert chart.rows == (("Miss", "Miss", "Miss"), ("Hold", "14:05", 1), (2, "02:05 PM", 1))
    assert chart.shifts == {"River": -1}
    assert file_chart(f"{tmp_path}/b.xlsx#draft", PRINTED).rows == (("Old",),)


def test_an_ods_chart_is_read_as_it_looks(tmp_path):
    covered = "<table:covered-table-cell/>"
    fire = table(
        "Fire",
        row("d6", "Near", "Far"),
        row("1-2", cell("Miss", 'table:number-columns-spanned="2" table:number-rows-spanned="2"')),
        row("3", covered, covered),
        row(
            "4-5",
            '<text:span text:style-name="out">Rout</text:span>Hold<text:s/>on',
            cell("14:05", 'office:value-type="time" office:time-value="PT14H05M00S"'),
        ),
        row(*[cell("6", 'table:style-name="out"')] * 3),
        row("6", cell("2,00", 'office:value-type="float" office:value="2"'), "x"),
        row('<table:table-cell table:number-columns-repeated="16384"/>', repeated=1048570),
    )
    draft = table("Draft", row("d6", "x"), row("1-6", "Old"), style="hid")
    chart = file_chart(ods(tmp_path / "b.ods", draft + fire), PRINTED)
    assert chart.rows == (("Miss", "Miss"), ("Miss", "Miss"), ("Hold on", "14:05"), (2, "x"))


def test_a_time_in_a_heading_is_read_as_odds_and_a_date_is_refused(nap):
    melee = [["d6", datetime.time(1, 2), datetime.time(3, 1)], [1, 0, 2.0], ["2-6", 1, 3]]
    dated = [["d6", "x"], [datetime.date(2026, 1, 6), 1]]
    xlsx(Notes=[["Read me"]], Melee=melee, Dated=dated).save(nap.folder / "b.xlsx")
    assert nap.json("table b.xlsx#melee --column 9:3 --dice 1")["outcome"]["result"] == 2
    assert "b.xlsx#Dated:2: '2026-01-06' looks like a date" in nap.fails("table b.xlsx#dated")


def test_an_error_or_a_formula_with_no_value_is_a_fault_of_its_own_sheet(nap):
    cells = {"Good": "Hit", "Error": "#REF!", "Formula": "=1+1"}
    book = xlsx(**{name: [["d6", "x"], ["1-6", one]] for name, one in cells.items()})
    book.save(nap.folder / "b.xlsx")
    assert nap.json("table b.xlsx#good")["outcome"]["result"] == "Hit"
    assert "#Error: B2 has '#REF!'" in nap.fails("table b.xlsx#error")
    assert "#Formula: B2 has a formula" in nap.fails("table b.xlsx#formula")
    formula = '<table:table-cell table:formula="of:=1+1"/>'
    ods(nap.folder / "b.ods", table("A", row("d6", "x"), row("1-6", formula)))
    assert "B2 has a formula" in nap.fails("table b.ods")
    error = cell("#DIV/0!", 'office:value-type="float" office:value="0"')
    ods(nap.folder / "b.ods", table("A", row("d6", "x"), row("1-6", error)))
    assert "B2 has '#DIV/0!'" in nap.fails("table b.ods")


def test_an_import_and_a_batch_read_a_workbook_in_the_same_way(ulm):
    book = xlsx(Old=[["x"]], Regions=[["name", "owner"], ["Graz", "austria"], ["Brno"]])
    book["Old"].sheet_state = "hidden"
    book["Regions"].merge_cells("B2:B3")
    book.save(ulm.folder / "b.xlsx")
    ulm("import b.xlsx")
    assert ulm.get("regions.brno.owner") == "austria"
    xlsx(Rows=[["terrain", "command"], ["hills", "=3+3"]]).save(ulm.folder / "b.xlsx")
    assert "B2 has a formula" in ulm.fails("batch b.xlsx --do avoid-battle")


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        (row("x" * 30_000, repeated=1_000_000), "20,000,000 characters"),
        (row(cell("x", 'table:number-columns-repeated="1001"'), repeated=1000), "1,000,000 cells"),
        (row(cell("x", 'table:number-rows-spanned="9999999"')), "1,000,000 cells"),
        (row("d6", "x") + row("1", "x", repeated=5000), "5,000 lines"),
    ],
    ids=["text", "cells", "merged", "lines"],
)
def test_a_small_workbook_that_unfolds_is_refused(tmp_path, rows, limit):
    with pytest.raises(FileError, match=limit):
        file_chart(ods(tmp_path / "b.ods", table("A", rows)), PRINTED)


def test_a_workbook_that_is_too_large_or_damaged_is_refused(nap, monkeypatch):
    ods(nap.folder / "b.ods", " " * 50_000_001)
    assert "50 MB" in nap.fails("table b.ods")
    (nap.folder / "b.xlsx").write_text("no zip")
    assert "no workbook" in nap.fails("table b.xlsx")
    monkeypatch.setattr(workbook, "MOST_MEMORY", 40_000_000)
    with pytest.raises(FileError, match="40 MB of memory"):
        file_chart(ods(nap.folder / "b.ods", "<a/>" * 2_000_000), PRINTED)


@pytest.mark.parametrize("name", ["charts.ods", "charts.xlsx"])
def test_a_workbook_that_libreoffice_saved_is_read_as_it_looks(name):
    """In Odd, column F, A4, and parts of E3 and B5 are struck out, each in a way of its own."""
    raw = (ROOT / "tests/fixtures/libreoffice" / name).read_bytes()
    fire, odd, bad, hidden = workbook.workbook_sheets(raw, name)
    assert [line.cells for line in fire.lines[1:]] == [
        ["2d6", "Range", "Range", "Guns"],
        ["2d6", "short", "long", "Guns"],
        ["2-4", "10%", "20%", "Miss"],
        ["5-9", "25%", "+2", "Miss"],
        ["10+", "7.10", "010", "Rout"],
        ["Modifiers"],
        ["woods", "-1"],
        ["flank", "+2"],
    ]
    assert [line.cells for line in odd.lines[:5]] == [
        ["a", "b", "c", "d", "e"],
        ["14:05", "1805-12-02", "true", "", "x  y\nz"],
        ["true", "1905-01-02 03:04:00", "1200", "0.5", "keep  too"],
        ["", "k", "26:01", "2:01", "0.3"],
        ["", "new"],
    ]
    assert "B2 has '#DIV/0!'" in bad.fault and hidden.is_hidden


@pytest.mark.parametrize(
    ("value", "form", "shown", "read"),
    [
        (9.6, "0", "10", "9.6"),
        (1200.5, "#,##0.00", "1.200,50", "1200.5"),
        (-0.125, "0.0%", "-12,5 %", "-12.5%"),
        (25, '0"%"', "25%", "25"),
        (0, "+0;-0;0", "0", "0"),
        (7, "[$€-407] 0", "€ 7", "7"),
    ],
)
def test_a_numbers_format_never_rounds_it_or_decorates_it(tmp_path, value, form, shown, read):
    book = xlsx(A=[[value]])
    book["A"]["A1"].number_format = form
    book.save(tmp_path / "b.xlsx")
    kind = "percentage" if form.endswith("%") else "float"
    typed = cell(shown, f'office:value-type="{kind}" office:value="{value}"')
    ods(tmp_path / "b.ods", table("A", row(typed)))
    for path in tmp_path.iterdir():
        assert reply_to(path.read_bytes())["sheets"][0]["rows"] == [(1, [read])]

"""nap import, nap export, and batches from and to sheets."""

import csv
import io
import json
import shutil
import subprocess

import openpyxl
import pytest

from nap_cli.documents.emit import dump
from nap_cli.gamefile.load import load
from tests.support import EXAMPLES, ROOT

AWKWARD = [
    "1-2",
    "3:1",
    "=1+1",
    "+2",
    "@x",
    "0101",
    "1.10",
    "'tis",
    "Blücher",
    "Mar-5",
    "TRUE",
    "a;b",
]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("name", [path.stem for path in sorted(EXAMPLES.glob("*.yaml"))])
def test_importing_an_export_changes_nothing_and_fills_an_emptied_game(nap, name):
    nap(f"new {name}")
    before, files = nap.game.read_bytes(), nap.json("export out")["files"]
    assert nap.json("import out")["changes"] == []
    assert nap.game.read_bytes() == before
    game = load(before.decode(), name)
    rest = {key: value for key, value in game.document.data.items() if f"{key}.csv" not in files}
    nap.write(dump(rest))
    nap("import out")
    assert load(nap.game.read_text("utf-8"), name).states == game.states


@pytest.mark.parametrize(
    "text",
    [
        "name,owner,terrain,adjacent\nUpper Styria,austria,hills,vienna; tyrol\n",
        "Our map;;\n\nTERRAIN;Name;Adjacent;Owner\r\n;(text);;\r\n"
        'Hills;Upper Styria;"vienna, tyrol";austria\r\n',
        "\ufeffid\tname\towner\tterrain\tadjacent\r"
        "upper-styria\tUpper Styria\taustria\thills\tvienna,tyrol\r",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(ulm, text):
    (ulm.folder / "Regions.csv").write_bytes(text.encode())
    before = ulm.game.read_bytes()
    ulm("import Regions.csv")
    assert ulm.get("regions.upper-styria") == {
        "name": "Upper Styria",
        "owner": "austria",
        "terrain": "hills",
        "adjacent": ["vienna", "tyrol"],
    }
    ulm("undo")
    assert ulm.game.read_bytes() == before


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("Total,,12,about", "totals"),
        ("Sum:,,,", "totals"),
        ("#2 Corps", "a remark"),
        ("-,,sp,", "units"),
    ],
)
def test_a_row_is_passed_over_only_with_a_warning(ulm, row, kind):
    (ulm.folder / "forces.csv").write_text(f"name,nation,x-men,notes\n{row}\nTotal,austria,3,\n")
    (warning,) = ulm.json("import forces.csv")["warnings"]
    assert warning == f"forces.csv: row 2, '{row.split(',')[0]}', was passed over as {kind}."
    assert ulm.get("forces.total.x-men") == 3


def test_a_batch_tells_of_the_rows_and_sheets_that_it_passes_over(nap):
    book = openpyxl.Workbook()
    for row in (["Early", 5], ["id", "command"], ["Ulm", 6], ["Total", 6]):
        book.active.append(row)
    book.create_sheet("More").append(["command"])
    book.save(nap.folder / "rows.xlsx")
    ran = nap.run("batch rows.xlsx --do avoid-battle")
    assert json.loads(ran.out)["id"] == "Ulm"
    title, totals, sheet = ran.err.splitlines()
    assert ("row 1, 'Early'" in title, "row 4" in totals, "More" in sheet) == (True, True, True)


def test_a_column_of_ones_own_may_hold_a_date_but_no_error(ulm):
    sheet = ulm.folder / "regions.csv"
    sheet.write_text("x-visit,terrain,name\n#DIV/0!,hills,Linz")
    assert "column A (x-visit): '#DIV/0!' is a spreadsheet's error" in ulm.fails(
        "import regions.csv"
    )
    sheet.write_text("x-visit,terrain,name\n1805-11-04,hills,Linz")
    ulm("import regions.csv")
    written = load(ulm.game.read_text("utf-8"), "").document.data["regions"]["linz"]
    assert list(written.items()) == [
        ("name", "Linz"),
        ("terrain", "hills"),
        ("x-visit", "1805-11-04"),
    ]


@pytest.mark.parametrize("flags", ["", "--section regions"])
def test_a_workbooks_read_me_is_passed_over_with_a_warning(ulm, flags):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    book.active.append(["Drawn from the atlas"])
    places = book.create_sheet("Blatt 2")
    places.append(["name"])
    places.append(["Linz"])
    book.save(ulm.folder / "regions.xlsx")
    (warning,) = ulm.json(f"import regions.xlsx {flags}")["warnings"]
    assert warning.startswith("regions.xlsx#Sheet was passed over")
    assert ulm.get("regions.linz.name") == "Linz"


def test_importing_one_sides_export_changes_nothing(nap):
    nap("new jena-1806")
    nap("set fog_of_war true")
    before = nap.game.read_bytes()
    assert "blocks.csv" in nap.json("export out --as france")["files"]
    (warning,) = nap.json("import out")["warnings"]
    assert "blocks.csv was passed over" in warning
    assert nap.game.read_bytes() == before


@pytest.mark.parametrize("flags", ["", "--as allies", "--as umpire"])
def test_importing_an_export_keeps_a_secret_deployment(nap, flags):
    shutil.copy(ROOT / "tests/fixtures/release-0.3.0/danube-1809-battle/game.yaml", nap.game)
    before = nap.game.read_bytes()
    nap(f"export out {flags}")
    nap("import out")
    assert nap.game.read_bytes() == before


def test_a_workbook_brings_forces_and_their_units_in_one_entry(ulm):
    book = openpyxl.Workbook()
    book.active.title = "Units"
    for row in ["Force", "Type", "Count"], ["Landwehr", "militia", 3], ["landwehr", "guard", None]:
        book.active.append(row)
    forces = book.create_sheet("Forces")
    for row in (
        ["Name", "Nation", "At"],
        ["Landwehr", "austria", "vienna"],
        ["Army of the Danube", None, "tyrol"],
    ):
        forces.append(row)
    book.save(ulm.folder / "oob.xlsx")
    assert ulm.json("import oob.xlsx")["entry"] == 1
    assert ulm.get("forces.landwehr.units") == [{"type": "militia", "count": 3}, {"type": "guard"}]
    assert (ulm.get("forces.danube.at"), ulm.get("forces.danube.nation")) == ("tyrol", "austria")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("id,terrain\na,hills\nb,hils\n", "regions.csv: row 3, column B (terrain): must be"),
        ("id,owner\na,atlantis\n", "regions.csv: row 2, column B (owner): 'atlantis' is not in"),
        ("id,terain\na,hills\n", "row 1, column B: unknown heading 'terain'. Did you mean terrain"),
        ("id,name\na,02-Jan\n", "row 2, column B (name): '02-Jan' looks like a date"),
        ("id,name\na,One\nA,Two\n", "row 3: 'a' is here twice"),
        ("id,terrain\n,hills\n", "row 2: it needs an id or a name"),
    ],
)
def test_a_wrong_cell_is_named_and_nothing_is_written(ulm, text, told):
    (ulm.folder / "regions.csv").write_text(text)
    assert told in ulm.fails("import regions.csv")


def with_awkward_names(nap):
    regions = {f"r{number}": {"name": name} for number, name in enumerate(AWKWARD)}
    nap.write(dump({"format": 1, "rules": ["campaign"], "regions": regions}))
    nap("export out")


def test_players_text_is_guarded_and_comes_back_whole(nap):
    with_awkward_names(nap)
    cells = [row["name"] for row in rows_of((nap.folder / "out/regions.csv").read_text("utf-8"))]
    assert [cell for cell in cells if not cell.startswith("'")] == ["Blücher", "a;b"]
    assert nap.json("import out")["changes"] == []


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_libreoffice_makes_no_date_or_formula_of_it(nap, kind):
    with_awkward_names(nap)
    profile = f"-env:UserInstallation={(nap.folder / 'profile').as_uri()}"
    # The filter's options ask it to look for dates and to work out formulas.
    reading = "--infilter=CSV:44,34,76,1,,0,false,true,false,false,false,0,true"
    command = ["soffice", profile, "--headless", reading, "--convert-to", kind, "out/regions.csv"]
    subprocess.run(command, check=True, capture_output=True, cwd=nap.folder)
    nap("set regions {}")
    nap(f"import regions.{kind}")
    assert [region["name"] for region in nap.get("regions").values()] == AWKWARD


ROWS = "id,Terrain,--command,enemy_command,dice\n1-2,hills,6,,4\nb,hills,6,12,4\nc,lava,,,\n"


def test_a_batch_writes_each_row_back_with_its_outcome_or_its_error(nap):
    (nap.folder / "rows.csv").write_text(ROWS)
    ran = nap.run("batch rows.csv --do avoid-battle --csv")
    rows = rows_of(ran.out)
    assert ran.status == 1
    assert [(row["id"], row["result"]) for row in rows] == [
        ("'1-2", "escaped"),
        ("b", "battle"),
        ("c", ""),
    ]
    assert "row 4, column B (terrain)" in rows[2]["error"]
    replies = nap.run("batch --do avoid-battle --brief", ROWS).out.splitlines()
    assert json.loads(replies[1])["outcome"]["result"] == "battle"


def test_a_batch_of_odds_has_a_column_for_each_value(nap):
    out = nap(
        "batch --do avoid-battle --odds --by result --csv", "terrain,command\nhills,6\nhills,12\n"
    )
    assert [(row["escaped"], row["battle"]) for row in rows_of(out)] == [
        ("0.5", "0.5"),
        ("0.75", "0.25"),
    ]


def test_a_brief_reply_has_what_the_full_one_has_of_id_outcome_and_stand_ins(nap):
    requests = [
        {"id": 1, "do": "avoid-battle", "facts": {"terrain": "hills"}, "seed": 5},
        {"id": 2, "do": "initiative", "facts": {"attacker.general": 4}, "seed": -5},
        {
            "do": "land.attack",
            "facts": {"board": "lanes", "range": 2, "attacker": {"arm": "artillery", "cv": 2}},
            "seed": 10**30,
        },
        {"id": 4, "do": "avoid-battle", "dice": [9]},
    ]
    lines = "\r".join(map(json.dumps, requests))
    full, brief = (
        map(json.loads, nap.run(f"batch {flag}", lines).out.splitlines())
        for flag in ("", "--brief")
    )
    kept = ("id", "outcome", "stand_ins", "error")
    expected = [{key: reply[key] for key in kept if reply.get(key)} for reply in full]
    assert list(brief) == expected
    assert [sorted(reply) for reply in expected[2:]] == [["outcome", "stand_ins"], ["error", "id"]]


def test_csv_of_odds_gives_a_spreadsheet_no_date(nap):
    (nap.folder / "t.csv").write_text("d6,Result\n1-6,1-2\n")
    assert nap("odds table t.csv --csv").splitlines()[1].startswith('"\'1-2",')


def test_a_fence_a_column_of_remarks_and_an_exponent_change_no_reply(nap):
    plain = "id,terrain,command,dice\na,hills,10,4\n"
    pasted = "```csv\nid,terrain,command,dice,Remarks\na,hills,1E+01,4,wet\n```\n"
    assert nap("batch --do avoid-battle", pasted) == nap("batch --do avoid-battle", plain)
    line = '{"do": "roll", "expression": "d6", "dice": [4]}\n'
    assert nap("batch --brief", f"```json\n// ours\n{line}```\n") == '{"outcome":4}\n'

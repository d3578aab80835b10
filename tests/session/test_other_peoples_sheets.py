"""Sheets in the shapes that orders of battle and maps are published in, imported unedited."""

import shlex

import openpyxl
import pytest

ORDER_OF_BATTLE = """\
Order of battle at Teugen,,,,,,
,Unit name,Nationality,Type,Art,Men (est.),Rating
,French Army,,,,,
1,Friant,French,infantry,12,"11,000",3
2,Montbrun,French,cavalry,—,"3,200",–
,Total French,,,12,"14,200",
,Prussian Army,,,,,
3,Kleist,Prussian,infantry,24,"9,000",2
"""
FLAGS = (
    '--column "Unit name=name" --column Nationality=army --column Type= --column Art= '
    "--column men=x-men --column Rating=tactical"
)
MAP = {"hill": ["mill", "st-amand"], "mill": ["st-amand"], "st-amand": None}


@pytest.fixture
def blank(nap):
    nap.write("format: 1\nrules: [waterloo]\n")
    return nap


def sheet(nap, text, name="theirs.csv"):
    (nap.folder / name).write_text(text, "utf-8")
    return name


def ways(nap, section="locations", key="adjacent"):
    return {name: place.get(key) for name, place in nap.get(section).items()}


def test_an_order_of_battle_keeps_its_own_headings_numbers_and_subtotals(blank):
    done = blank.json(f"import {sheet(blank, ORDER_OF_BATTLE)} --section corps {FLAGS}")
    corps = blank.get("corps")
    assert {key: (one["army"], one.get("tactical")) for key, one in corps.items()} == {
        "friant": ("french", 3),
        "montbrun": ("french", None),
        "kleist": ("prussian", 2),
    }
    assert sorted(corps["friant"]) == ["army", "name", "tactical", "x-men"]
    assert [told.split("'")[1] for told in done["warnings"]] == [
        "French Army",
        "Total French",
        "Prussian Army",
    ]


def test_one_message_has_the_flags_for_every_sheet_and_they_work_as_printed(blank):
    sheet(blank, 'Name,Army,Art,Chief\'s $,"Men\nfit",,Name\nNey,french,1,2,3,4,5\n', "corps.csv")
    sheet(blank, "From,To,Miles\nHill,Mill,3\n", "borders.csv")
    told = blank.fails("import corps.csv borders.csv")
    flags = told.splitlines()[-1]
    assert shlex.split(flags)[1::2] == ["Art=", "Chief's $=", "Men fit=", "F=", "G=", "Miles="]
    blank(f"import corps.csv borders.csv {flags}")
    assert blank.get("corps") == {"ney": {"army": "french", "name": "Ney"}}


def test_headings_are_found_though_none_is_known_and_a_row_has_a_key_in_it(blank):
    told = blank.fails(f"import {sheet(blank, ORDER_OF_BATTLE)} --section corps")
    assert '--column "Unit name=" --column Nationality= --column Type=' in told


@pytest.mark.parametrize("heading", ["", "Unnamed: 0", "#"])
def test_only_numbers_that_differ_are_row_numbers(blank, heading):
    sheet(blank, f"{heading},name\n0,Hill\n4,Mill\n", "locations.csv")
    blank("import locations.csv")
    assert list(blank.get("locations")) == ["hill", "mill"]
    sheet(blank, f"{heading},name\n4,Hill\n4,Mill\n", "locations.csv")
    assert "column A" in blank.fails("import locations.csv")


def test_several_columns_fill_a_list_in_the_order_of_the_flags(blank):
    sheet(blank, "Town,Lon,Lat,N1,N2\nHill,20.5,54,Mill,Ford\nMill,21,55,,Ford\nFord,,,,\n")
    flags = ["Town=name", "Lat=coordinates", "Lon=coordinates", "N1=adjacent", "N2=adjacent"]
    blank(f"import theirs.csv --section locations --column {' --column '.join(flags)}")
    assert blank.get("locations.hill.coordinates") == [54, 20.5]
    assert ways(blank) == {"hill": ["mill", "ford"], "mill": ["ford"], "ford": None}


def test_a_default_serves_where_neither_the_row_nor_the_game_says(blank):
    blank("add corps ney --army prussian --cards 2")
    sheet(blank, "name,cards\nNey,\nSoult,5\nLannes,NA\n", "corps.csv")
    blank("import corps.csv --default army=french --default cards=3")
    assert [(one["army"], one["cards"]) for one in blank.get("corps").values()] == [
        ("prussian", 2),
        ("french", 5),
        ("french", 3),
    ]


def test_a_workbooks_sheet_is_known_by_a_renamed_heading(blank):
    book = openpyxl.Workbook()
    book.active.append(["Drawn from the atlas"])
    places = book.create_sheet("Orte")
    for row in ["Ort"], ["Linz"]:
        places.append(row)
    book.save(blank.folder / "karte.xlsx")
    blank("import karte.xlsx --section locations --column Ort=name")
    assert list(blank.get("locations")) == ["linz"]


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--column Art", "takes HEADING=KEY"),
        ("--column Guns=", "no sheet has the heading 'Guns'"),
        ("--column Army=armyy", "no key with 'armyy'. Did you mean army?"),
        ("--column Army=army --column army=", "names 'army' twice"),
        ("--default kards=2", "no key 'kards'. Did you mean cards?"),
        ("--default cards", "takes KEY=VALUE"),
    ],
)
def test_a_wrong_flag_is_named(blank, flags, told):
    sheet(blank, "Name,Army\nNey,french\n", "corps.csv")
    ran = blank.run(f"import corps.csv {flags}")
    assert (ran.status, told in ran.err) == (2, True)


@pytest.mark.parametrize("has_places", [False, True])
@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Hill,Mill\nHill,St. Amand\nMill,St. Amand\n", ""),
        ("Area 1;Area 2\nHill;Mill\nmill;hill\nHill;St. Amand\nMill;St. Amand\n", ""),
        ("Our roads\n,Source,Target\n0,Hill,Mill\n1,Hill,St. Amand\n2,Mill,St. Amand\n", ""),
        ("1,Hill,Mill\n2,Hill,St. Amand\n3,Mill,St. Amand\n", ""),
        ("Hill,Mill,2\nHill,St. Amand,1\nMill,St. Amand,2\n", "--column C="),
        ("Hill,Mill,St. Amand\nMill,St. Amand\n", "--column C=to"),
        (
            "route,cityA,cityB,km\nr1,Hill,Mill,1\nr2,Hill,St. Amand,1\nr3,Mill,St. Amand,3\n",
            "--column route= --column km=",
        ),
    ],
)
def test_pairs_make_the_same_map_in_any_shape(blank, text, flags, has_places):
    if has_places:
        blank("set locations '{hill: {}, mill: {}, st-amand: {}}'")
    command = f"import {sheet(blank, text)} --section borders {flags}"
    blank(command)
    assert ways(blank) == MAP
    assert blank.json(command)["changes"] == []


def test_the_columns_of_places_are_not_among_the_unknown(blank):
    sheet(blank, "route,cityA,cityB,km\nr1,Hill,Mill,1\nr2,Mill,Ford,1\n", "borders.csv")
    assert blank.fails("import borders.csv").endswith("  --column route= --column km=\n")


def test_places_may_be_numbers(blank):
    blank(f"import {sheet(blank, '1,2', 'borders.csv')}")
    assert ways(blank) == {"1": ["2"], "2": None}


def test_a_border_may_be_a_river(blank):
    sheet(blank, "From,To,Type\nHill,Mill,River\nMill,Ford,road\n", "borders.csv")
    blank("import borders.csv --column Type=kind")
    assert ways(blank, key="across_river")["hill"] == ["mill"]
    assert ways(blank) == {"hill": None, "mill": ["ford"], "ford": None}


def test_pairs_are_roads_in_italy_and_ports_in_a_campaign(nap):
    sheet(nap, "Dover,Kent\nChannel,Dover\nChannel,Atlantic\n", "borders.csv")
    nap.write("format: 1\nrules: [italy]\n")
    nap("import borders.csv")
    assert ways(nap, "areas", "roads")["channel"] == ["dover", "atlantic"]
    nap.write(
        "format: 1\nrules: [campaign, naval]\n"
        "regions: {dover: {}, kent: {}}\nseas: {channel: {}, atlantic: {}}\n"
    )
    nap("import borders.csv")
    assert nap.get("regions.dover") == {"adjacent": ["kent"], "ports": ["channel"]}
    assert ways(nap, "seas")["channel"] == ["atlantic"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Hill,Mil\n", "row 1, column B (to): 'Mil' is not in locations. Did you mean mill?"),
        ("Hill,Mill\nMill,mill\n", "row 2, column B (to): 'mill' cannot border on itself"),
        ("Hill,Mill\nMill\n", "row 2: it needs two places"),
        ("Hill - Mill\n", "needs two places in each row"),
        ("from,to,kind\nHill,Mill,impassable\n", "is plain or river, not 'impassable'"),
    ],
)
def test_a_wrong_pair_is_named_and_makes_no_place(blank, text, told):
    blank("set locations '{hill: {}, mill: {}}'")
    assert told in blank.fails(f"import {sheet(blank, text)} --section borders")


def test_a_new_map_warns_of_a_name_that_may_be_a_slip(blank):
    sheet(blank, "Eylau,Mill\nMill,Ford\nFord,Eylau\nFord,Althof\nMill,Eylou\n", "borders.csv")
    assert blank.json("import borders.csv")["warnings"] == [
        "borders.csv: row 5: 'eylou' is new, but may be a slip for eylau."
    ]

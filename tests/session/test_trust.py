"""What one player can be sure of about another's dice, and about the journal."""

import pytest


@pytest.fixture
def saale(nap):
    nap("new saale-1806")
    nap(
        "corps setup france --as france --seed 1 "
        "--vedettes bamberg,bamberg,coburg,kronach,munchberg "
        "--place napoleon=bamberg,murat=bamberg,bessieres=bamberg,lannes=coburg,davout=kronach,"
        "ney=bayreuth,soult=munchberg"
    )
    nap(
        "corps setup prussia --as prussia --seed 2 --vedettes saalfeld,kahla,gera --place "
        "frederick-william=erfurt,brunswick=erfurt,ruchel=gotha,hohenlohe=jena,kalckreuth=weimar,"
        "tauentzien=schleiz"
    )
    return nap


def test_typed_dice_and_cards_and_seeds_are_marked_for_both_sides(saale):
    saale("corps move ney --to munchberg --cards 6 --as france")
    saale("roll 3d6 --dice 6,6,6")
    saale("roll 3d6")
    for flag in "", "--as prussia", "--as france":
        first, _, move, typed, rolled = saale(f"log {flag}").split("\n#")
        assert "seed" in first
        assert "typed cards" in " ".join(move.split())
        assert "typed dice" in typed
        assert "typed" not in rolled


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("roll d100", "roll '1W% + 0 # fog'"),
        ("roll d100", "roll d4+d100"),
        ("table t.csv", "table ./t.csv"),
        ("initiative grande-armee danube", "campaign engage swabia"),
        ("campaign engage swabia", "land battle danube"),
        ("colonial-trade", "economy round --force"),
    ],
)
def test_an_undone_roll_comes_back_however_it_is_spelt_or_wrapped(ulm, first, again):
    (ulm.folder / "t.csv").write_text("d100,Fog\n1-30,Thick\n31-100,None\n")
    rolled = ulm.json(first)["dice"][0]
    ulm("undo")
    report = ulm.json(again)
    assert report["undone_dice"]["reused"]
    assert (
        next(die for die in report["dice"] if die["die"] == rolled["die"])["value"]
        == rolled["value"]
    )


def test_an_undone_card_comes_back_whatever_the_order_of_the_names(saale):
    drawn = saale.json("corps move napoleon murat bessieres --to coburg --as france")["cards"]
    saale("undo --as france")
    assert (
        saale.json("corps move murat bessieres napoleon --to coburg --as france")["cards"] == drawn
    )


def test_no_error_depends_on_a_secret(saale):
    saale("set corps.davout.at schleiz")
    told = set()
    for strength in 3, 6:
        saale(f"set corps.tauentzien.infantry {strength}")
        cards = "--cards 0/0,0/0,0/0 --cards 2/0"
        told.add(saale.run(f"corps combat schleiz davout --as france {cards} --retreat-to halle"))
    assert len(told) == 1


def test_an_order_on_a_view_says_that_the_game_has_not_changed(saale):
    saale("view --as prussia -o view.yaml")
    report = saale.json("corps move hohenlohe --to kahla --as prussia -g view.yaml")
    assert "only Prussia's view" in report["warnings"][-1]


def test_a_ruling_from_flags_acts_for_the_side_that_asks(saale):
    assert saale("corps move --auto --as prussia").startswith("Prussia moves")


def test_doctrine_does_not_retreat_through_the_attacker(saale):
    saale("corps move davout --to lobenstein,schleiz --attack --as france --cards 5")
    saale("corps combat schleiz --auto --cards 1/0,0/0 --cards 0/0 --cards 0/0")
    assert saale.get("corps.tauentzien.at") not in ("lobenstein", "schleiz")


@pytest.mark.parametrize(("old", "new"), [("lucky", "plucky"), ('"seal":', '"x":')])
def test_an_edited_entry_fails_replay(ulm, old, new):
    ulm("roll d20 --note lucky")
    ulm("roll d6")
    lines = ulm.journal.read_bytes().splitlines()
    ulm.journal.write_bytes(b"\r\n".join(lines) + b"\r\n")
    assert ulm.json("replay")["differences"] == []
    lines[1] = lines[1].replace(old.encode(), new.encode())
    ulm.journal.write_bytes(b"\n".join(lines) + b"\n")
    assert "#1" in ulm.run("replay").out
    assert ulm.run("replay").status == 1


def test_a_test_that_is_due_can_be_made_by_cavalry_in_rough_ground(nap):
    nap("new pratzen-1805")
    nap("brigade move dragoons --terrain rough --seed 1")
    nap("brigade interpenetrate dragoons ligne-36 --seed 1")
    nap("brigade formation-test dragoons --dice 6")
    assert nap.json("status")["due"] == ["nap brigade end-turn"]

"""Nothing is guessed, but a journal says how an earlier release saved its game."""

import json
import shutil

import pytest

from tests.support import ROOT


@pytest.fixture
def western(nap):
    shutil.copytree(
        ROOT / "tests/fixtures/release-0.3.0/windows-1252", nap.folder, dirs_exist_ok=True
    )
    return nap


def title(nap):
    return json.loads(nap("get title --json"))


def test_a_game_that_a_release_saved_in_windows_1252_goes_on(western):
    before = western.game.read_bytes()
    assert title(western) == "Württemberg – 1805"
    western("set title Кутузов")
    assert title(western) == "Кутузов"
    western("undo")
    assert western.game.read_bytes() == before
    western("replay")


def test_it_may_be_saved_again_as_utf_8(western):
    western.game.write_bytes(western.game.read_bytes().decode("cp1252").encode())
    assert title(western) == "Württemberg – 1805"


def test_without_its_journal_nothing_is_guessed(western):
    western.journal.unlink()
    assert "Save it as UTF-8" in western.fails("status")


def test_import_and_batch_take_an_encoding(western):
    (western.folder / "regions.csv").write_bytes("id,name\nulm,Łódź\n".encode("cp1250"))
    assert "--encoding" in western.fails("import regions.csv")
    western("import regions.csv --encoding cp1250")
    assert json.loads(western("get regions.ulm.name --json")) == "Łódź"
    for flags, text in (
        ("", '{"id": "Łódź", "do": "roll", "expression": "d6"}'),
        ("--do roll", "id,expression\nŁódź,d6"),
    ):
        reply = western(f"batch {flags} --encoding cp1250", text.encode("cp1250"))
        assert json.loads(reply)["id"] == "Łódź"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_house_rules_are_read_in_unicode_and_never_guessed_at(nap, codec):
    text, file = "modifiers: {campaign.avoid-battle: {Mgła: -1}}", nap.folder / "club.yaml"
    line = "avoid-battle --command 6 --dice 1 --apply Mgła --house-rules club.yaml"
    file.write_bytes(text.encode(codec))
    assert "House rule: Mgła" in nap(line)
    file.write_bytes(text.encode("cp1250"))
    assert "club.yaml: line 1 is not text in UTF-8" in nap.fails(line)


@pytest.mark.parametrize(("excess", "status"), [(0, 0), (1, 1)])
def test_a_sheet_on_stdin_has_the_limit_of_a_file(nap, monkeypatch, excess, status):
    sheet = "expression\nd6\n"
    monkeypatch.setattr("nap_cli.documents.read.text.MAX_BYTES", len(sheet) - excess)
    ran = nap.run("batch --do roll", sheet)
    assert (ran.status, "larger than the limit" in ran.err) == (status, bool(excess))

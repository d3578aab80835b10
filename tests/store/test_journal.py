"""Journals that are long, converted, damaged, foreign or newer."""

import json

import pytest

from nap_cli.errors import FileError, Refusal, UsageError
from nap_cli.store import entries, journal
from tests.store.support import START, commit, files, game_with, held, kinds, redo, undo


def play(game, commands):
    with game.locked() as transaction:
        for number in range(1, commands + 1):
            transaction.commit({"kind": "set"}, game_with(10 + number))


def lines_of(game):
    return game.journal_path.read_bytes().splitlines(keepends=True)


def rewrite(game, number, /, **fields):
    lines = lines_of(game)
    lines[number] = entries.to_line(json.loads(lines[number]) | fields)
    game.journal_path.write_bytes(b"".join(lines))


def test_an_entry_is_one_flat_line_whatever_its_text(game):
    note = "Кутузов\n\u2028\x85\x1b[31m\udcff"
    with game.locked() as transaction:
        transaction.commit({"kind": "ruling", "dice": [3], "note": note}, game_with(25))
        with pytest.raises(ValueError, match="splices"):
            transaction.commit({"kind": "ruling", "splices": []})
    header, entry = map(json.loads, game.journal_path.read_text("utf-8").splitlines())
    assert (header["n"], header["kind"], header["format"]) == (0, "snapshot", 1)
    assert (entry["n"], entry["dice"], entry["note"]) == (1, [3], note)
    assert entry["splices"] == [[START.index("10"), "10", "25"]]


def test_entries_are_found_by_number(game):
    with pytest.raises(UsageError, match="no journal yet"):
        game.entry(1)
    play(game, 30)
    assert [game.entry(number) for number in range(31)] == list(game.entries())
    assert [entry["n"] for entry in game.entries(last=2)] == [29, 30]
    assert list(game.entries(last=0)) == []
    for number in (-1, 31):
        with pytest.raises(UsageError, match="#1 to #30"):
            game.entry(number)


@pytest.mark.parametrize(
    "convert",
    [
        lambda raw: raw.replace(b"\n", b"\r\n"),
        lambda raw: b"\xef\xbb\xbf" + raw,
        lambda raw: raw.rstrip(),
        lambda raw: raw.replace(b"\n", b"\n\n"),
        lambda raw: raw + b">>>>>>> theirs\n",
        lambda raw: raw + b"\0\0\0",
    ],
)
def test_a_resaved_journal_works_and_keeps_its_bytes(game, convert):
    play(game, 3)
    raw = convert(game.journal_path.read_bytes())
    game.journal_path.write_bytes(raw)
    assert [undo(game).after for _ in range(3)] == [game_with(12), game_with(11), START]
    assert game.journal_path.read_bytes().startswith(raw)


@pytest.mark.parametrize("shared", [0, 2])
def test_a_merge_conflict_is_named_by_its_line_and_nothing_is_written(game, shared):
    play(game, 2)
    lines = lines_of(game)
    ours = b"".join(lines[shared:])
    conflict = [b"<<<<<<< HEAD\n", ours, b"=======\n", ours, b">>>>>>> theirs\n"]
    game.journal_path.write_bytes(b"".join(lines[:shared] + conflict))
    before = files(game.path.parent)
    for command in (game.altered, lambda: kinds(game), lambda: commit(game), lambda: undo(game)):
        with pytest.raises(FileError, match=f"jsonl:{shared + 1}: this is a merge conflict"):
            command()
    assert files(game.path.parent) == before


def test_a_conflict_that_play_has_passed_stops_only_the_check_of_seals(game):
    play(game, 2)
    *early, last = lines_of(game)
    game.journal_path.write_bytes(b"".join([*early, b"<<<<<<< a\n=======\n>>>>>>> b\n", last]))
    assert commit(game) == 3
    with pytest.raises(FileError, match="jsonl:3: this is a merge conflict"):
        game.altered()


def test_a_journal_cut_anywhere_never_stops_play(game):
    play(game, 2)
    whole = game.journal_path.read_bytes()
    for size in range(0, len(whole), 13):
        game.journal_path.write_bytes(whole[:size])
        commit(game, game_with(99))
        assert undo(game).after == game_with(12)
        assert len(kinds(game)) == len(lines_of(game))


def test_damage_in_the_middle_stops_only_the_undo_that_needs_it(game):
    play(game, 3)
    lines = lines_of(game)
    lines[2] = lines[2][:40] + b"\n"
    game.journal_path.write_bytes(b"".join(lines))
    assert [entry["n"] for entry in game.entries()] == [0, 1, 3]
    assert undo(game).after == game_with(12)
    with pytest.raises(FileError, match=r"#2 .* damaged"):
        undo(game)
    game.path.write_bytes(game_with(50).encode())
    with game.locked() as transaction:
        transaction.commit({"kind": "set"}, game_with(51))
    assert "Undo stops at that edit" in transaction.warnings[0]
    assert undo(game).after == game_with(50)
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(game, force=True)
    assert list(game.history())[-1][1:] == (game_with(51), game_with(50))


@pytest.mark.parametrize("raw", [b"shopping", b'{"n":1}\n', b"\xff\xfe{\0", b"[" * 100_000])
def test_a_foreign_journal_is_moved_aside_by_the_first_commit(game, raw):
    game.journal_path.write_bytes(raw)
    assert kinds(game) == []
    with game.locked() as transaction:
        assert game.journal_path.read_bytes() == raw
        assert transaction.commit({"kind": "set"}, game_with(11)) == 1
    assert "kept as game.old-1.journal.jsonl" in transaction.warnings[0]
    assert files(game.path.parent)["game.old-1.journal.jsonl"] == raw


def test_a_newer_format_is_refused_and_left_alone(game):
    game.journal_path.write_text('{"n":0,"format":2}\n{"n":1')
    before = files(game.path.parent)
    for use in (commit, kinds):
        with pytest.raises(FileError, match=r"format 2.*Upgrade"):
            use(game)
    assert files(game.path.parent) == before


@pytest.mark.parametrize(
    "fields",
    [
        {"splices": [[START.index("10"), "666", "11"]]},
        {"splices": [[10**30, "a", "b"]]},
        {"splices": [[-5, "", ""]]},
        {"encodings": [["hex", False], ["nonsense", True]]},
        {"encodings": [["utf-16-le", True]]},
        {"hash_before": "0" * 32},
    ],
)
def test_an_altered_entry_cannot_change_the_game(game, fields):
    play(game, 1)
    rewrite(game, 1, **fields)
    with pytest.raises(FileError, match="damaged"):
        undo(game)
    assert game.read().text == game_with(11)


@pytest.mark.parametrize("junk", [None, -1, 2, "x", [[1]], {"undo": 99}])
def test_junk_in_any_field_never_stops_play(game, junk):
    commit(game, game_with(11), key="trade", chance={"dice": [3]})
    undo(game)
    sound = game.journal_path.read_bytes()
    for number, line in enumerate(lines_of(game)):
        for name in json.loads(line).keys() - {"format"}:
            game.journal_path.write_bytes(sound)
            rewrite(game, number, **{name: junk})
            game.path.write_bytes(game_with(50).encode())
            held(game, "trade")
            list(game.history())
            commit(game, game_with(51), key="trade", took_held=True)
            assert undo(game).after == game_with(50)


def test_a_long_journal_is_never_read_through(game, monkeypatch):
    commit(game, key="trade", chance={"dice": [3]})
    undo(game)
    play(game, 600)
    parsed = []
    monkeypatch.setattr(
        journal, "from_line", lambda line: parsed.append(line) or entries.from_line(line)
    )

    def lines_read(work, *arguments, **options):
        parsed.clear()
        assert work(*arguments, **options)
        return len(parsed)

    assert lines_read(commit, game, game_with(5)) < 10
    assert lines_read(undo, game) < 30
    assert lines_read(redo, game) < 30
    assert lines_read(held, game, "trade") < 50
    game.path.write_bytes(game_with(6).encode())
    assert lines_read(undo, game, force=True) < 30
    assert game.read().text == game_with(5)

"""Undo, redo, hand edits and held dice."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nap_cli.errors import Refusal
from nap_cli.store.gamefile import undone
from tests.store.support import START, commit, files, game_with, held, kinds, redo, restore, undo


def test_undo_and_redo_walk_the_commands_and_are_journalled(game):
    assert [commit(game, game_with(11)), commit(game, kind="roll")] == [1, 2]
    assert undo(game).target["kind"] == "roll"
    number, target, before, after = undo(game)
    assert (number, target["n"], before, after) == (4, 1, game_with(11), START)
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(game)
    assert redo(game).after == game.read().text == game_with(11)
    assert [entry["summary"] for entry in game.entries(last=2)] == [
        "Undid #1: Spain trades",
        "Redid #1: Spain trades",
    ]
    assert undone(game.entries()) == {2}


def test_a_new_command_or_a_hand_edit_clears_redo(game):
    commit(game, game_with(11))
    undo(game)
    commit(game, kind="roll")
    with pytest.raises(Refusal, match=r"nothing to redo\."):
        redo(game)
    undo(game)
    game.path.write_bytes(game_with(50).encode())
    with pytest.raises(Refusal, match="edited by hand"):
        redo(game)


def test_dry_runs_tell_what_would_happen_and_write_nothing(game):
    commit(game, game_with(11))
    for reverse in (undo, redo):
        before = files(game.path.parent)
        foretold = reverse(game, dry_run=True)
        assert files(game.path.parent) == before
        assert reverse(game) == foretold


@pytest.mark.parametrize(
    ("raw", "named"),
    [
        (game_with(50).encode(), "line 3"),
        (game_with(11).replace("format", "f").replace("Sept", "Nov").encode(), "lines 1, 4"),
        (f"{game_with(11)}a: 1\nb: 2\n".encode(), "lines 5-6"),
        (game_with(11).removesuffix("month: September\n").encode(), "line 3"),
        (game_with(11).replace("\n", "\r\n").encode(), "only the line ends"),
        (game_with(11).encode("utf-8-sig"), "saved as utf-8 with a byte-order mark"),
    ],
)
def test_undo_names_a_hand_edit_and_takes_it_back_only_by_force(game, raw, named):
    commit(game, game_with(11))
    game.path.write_bytes(raw)
    before = files(game.path.parent)
    assert game.edited_by_hand()
    with pytest.raises(Refusal, match=rf"by hand: {named}\. `nap undo --force`"):
        undo(game)
    assert files(game.path.parent) == before
    undo(game, force=True)
    assert game.path.read_bytes() == game_with(11).encode()
    redo(game)
    assert game.path.read_bytes() == raw
    assert kinds(game) == ["snapshot", "ruling", "edit", "undo", "redo"]


def test_undo_stops_at_a_hand_edit_under_a_later_command(game):
    commit(game, game_with(11))
    game.path.write_bytes(game_with(50).encode())
    assert commit(game, game_with(51)) == 3
    assert undo(game).after == game_with(50)
    with pytest.raises(Refusal, match="by hand"):
        undo(game)


@pytest.mark.parametrize("codec", ["utf-16", "utf-8-sig"])
def test_the_encoding_is_kept_and_restored(game, codec):
    game.path.write_bytes("name: Württemberg\r\nn: 1".encode(codec))
    commit(game, "name: Württemberg\r\nn: 2")
    assert game.path.read_bytes() == "name: Württemberg\r\nn: 2".encode(codec)
    commit(game, "name: Baden\r\nn: 2")
    undo(game)
    undo(game)
    assert game.path.read_bytes() == "name: Württemberg\r\nn: 1".encode(codec)


TEXTS = st.lists(st.sampled_from(["a: 1", "b: é", " ", "\n", "\r\n", "# x", "[1,2]"])).map("".join)
MOVES = st.one_of(
    st.tuples(st.just("commit"), TEXTS | st.none()),
    st.tuples(
        st.just("edit"),
        st.builds(str.encode, TEXTS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])),
    ),
    st.tuples(st.sampled_from(["undo", "redo"]), st.none()),
)


@settings(
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(moves=st.lists(MOVES, min_size=5, max_size=20))
def test_any_sequence_undone_restores_the_file_byte_for_byte(game, moves):
    restore(game.path.parent, {"game.yaml": START.encode()})
    commit(game)
    past, future = [START.encode()] * 2, []
    for move, content in moves:
        if move == "edit" and content != past[-1]:
            game.path.write_bytes(content)
            commit(game, kind="abandoned")
        elif move == "commit":
            commit(game, content)
        elif move == "undo" and len(past) > 1:
            undo(game, force=True)
            future.append(past.pop())
        elif move == "redo" and future:
            redo(game)
            past.append(future.pop())
        else:
            continue
        if move in ("edit", "commit"):
            past, future = [*past, game.path.read_bytes()], []
        assert game.path.read_bytes() == past[-1]
    for expected in reversed(past[:-1]):
        undo(game, force=True)
        assert game.path.read_bytes() == expected
    _, befores, afters = zip(*game.history(), strict=True)
    assert len(afters) == len(kinds(game))
    assert befores == (START, *afters[:-1])


def rule(game, key, die, **options):
    return commit(game, key=key, chance={"dice": [die]}, **options)


def test_undone_dice_are_held_through_other_commands_until_taken(game):
    rule(game, "avoid mack", 3)
    assert held(game, "avoid mack") is None
    undo(game)
    rule(game, "avoid ney", 5)
    game.path.write_bytes(game_with(50).encode())
    rule(game, "avoid mack", 6)  # A reroll leaves them held.
    assert (held(game, "avoid mack"), held(game, "avoid ney")) == ((1, {"dice": [3]}), None)
    number = rule(game, "avoid mack", 3, took_held=True)
    assert held(game, "avoid mack") is None
    undo(game)
    assert held(game, "avoid mack") == (number, {"dice": [3]})


def test_dice_come_back_in_the_order_they_were_rolled_and_redo_releases_them(game):
    rule(game, "trade", 1)
    rule(game, "trade", 2)
    undo(game)
    undo(game)
    for expected in ((1, {"dice": [1]}), (2, {"dice": [2]})):
        assert held(game, "trade") == expected
        redo(game)
    assert held(game, "trade") is None


def test_abandoned_dice_are_held_at_once_and_leave_undo_and_redo_alone(game):
    commit(game, game_with(11))
    undo(game)
    number = rule(game, "trade", 4, kind="abandoned")
    assert held(game, "trade") == (number, {"dice": [4]})
    assert redo(game).target["n"] == undo(game).target["n"] == 1
    rule(game, "trade", 4, kind="abandoned", took_held=True)
    rule(game, "trade", 4, took_held=True)
    assert held(game, "trade") is None


def test_redo_releases_dice_that_an_abandoned_command_had_taken(game):
    rule(game, "trade", 4)
    undo(game)
    rule(game, "trade", 4, kind="abandoned", took_held=True)
    redo(game)
    assert held(game, "trade") is None


def test_hundreds_of_keys_are_all_held_in_small_entries(game):
    chance = random.Random(1806)
    stacks = {f"avoid {force}": [] for force in range(200)}
    with game.locked() as transaction:
        for die, key in enumerate(chance.choices(list(stacks), k=350)):
            if stacks[key] and chance.random() < 0.5:
                assert transaction.held(key) == stacks[key].pop()
                transaction.commit({"kind": "ruling"}, key=key, took_held=True)
            else:
                number = transaction.commit({"kind": "abandoned"}, key=key, chance={"die": die})
                stacks[key].append((number, {"die": die}))
    for key, stack in stacks.items():
        assert held(game, key) == (stack[-1] if stack else None)
    assert max(map(len, game.journal_path.read_bytes().splitlines())) < 700

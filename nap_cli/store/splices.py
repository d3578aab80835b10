"""Small, reversible differences between two texts, found in linear time."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import count

# Where it starts in the old text (in characters), what it removes, and what it inserts.
Splice = tuple[int, str, str]

_PIECES_TO_REJOIN = 2  # One equal line is too often chance, in a file of like records.
_LONG_SPLICE = 400


def between(old: str, new: str) -> list[Splice]:
    """The splices, in order, that turn `old` into `new`."""
    splices: list[Splice] = []
    for start, removed, inserted in _differences(
        old.splitlines(keepends=True), new.splitlines(keepends=True), 0
    ):
        if min(len(removed), len(inserted)) > _LONG_SPLICE:  # JSON on one line, say.
            splices.extend(_differences(_phrases(removed), _phrases(inserted), start))
        else:
            splices.append((start, removed, inserted))
    return splices


def apply(text: str, splices: Sequence[Splice]) -> str:
    """Raises ValueError if the splices were not made for this text."""
    parts = []
    done = 0
    for start, removed, inserted in splices:
        if start < done or not text.startswith(removed, start):
            raise ValueError("the splice does not fit the text")
        parts += [text[done:start], inserted]
        done = start + len(removed)
    return "".join(parts) + text[done:]


def inverse(splices: Sequence[Splice]) -> list[Splice]:
    inverted = []
    shift = 0
    for start, removed, inserted in splices:
        inverted.append((start + shift, inserted, removed))
        shift += len(inserted) - len(removed)
    return inverted


def lines_changed(new: str, splices: Sequence[Splice]) -> list[tuple[int, int]]:
    """The first and last line of each run that the splices changed, as numbered in `new`."""
    runs: list[tuple[int, int]] = []
    line, counted = 1, 0
    for start, inserted, _ in inverse(splices):
        position = min(start, max(len(new) - 1, 0))
        line += new.count("\n", counted, position)
        counted = position
        first = runs.pop()[0] if runs and line <= runs[-1][1] + 1 else line
        runs.append((first, line + inserted[:-1].count("\n")))
    return runs


def _phrases(text: str) -> list[str]:
    return re.split(r"(?<=[,\n])", text)


def _differences(old: list[str], new: list[str], start: int) -> Iterator[Splice]:
    i = j = 0
    while i < len(old) or j < len(new):
        if i < len(old) and j < len(new) and old[i] == new[j]:
            start += len(old[i])
            i, j = i + 1, j + 1
            continue
        next_i, next_j = _rejoin(old, new, i, j)
        gone, come = old[i:next_i], new[j:next_j]
        if len(gone) != len(come):
            gone, come = ["".join(gone)], ["".join(come)]
        for removed, inserted in zip(gone, come, strict=True):
            if removed != inserted:
                yield _trimmed(start, removed, inserted)
            start += len(removed)
        i, j = next_i, next_j


def _rejoin(old: list[str], new: list[str], i: int, j: int) -> tuple[int, int]:
    """The nearest places where the two run together again: at the latest, their ends."""
    seen_old: dict[tuple[str, ...], int] = {}
    seen_new: dict[tuple[str, ...], int] = {}
    for ahead in count():
        at_old, at_new = min(i + ahead, len(old)), min(j + ahead, len(new))
        old_run = tuple(old[at_old : at_old + _PIECES_TO_REJOIN])
        new_run = tuple(new[at_new : at_new + _PIECES_TO_REJOIN])
        seen_old.setdefault(old_run, at_old)
        seen_new.setdefault(new_run, at_new)
        if old_run == new_run:
            break
        if old_run in seen_new:
            return at_old, seen_new[old_run]
        if new_run in seen_old:
            return seen_old[new_run], at_new
    return at_old, at_new


def _trimmed(start: int, removed: str, inserted: str) -> Splice:
    head = _shared_start(removed, inserted)
    removed, inserted = removed[head:], inserted[head:]
    tail = _shared_start(removed[::-1], inserted[::-1])
    return start + head, removed[: len(removed) - tail], inserted[: len(inserted) - tail]


def _shared_start(one: str, other: str) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])

"""Compare plain data, and tell which items of an edited list are which of the old."""

from collections.abc import Iterator

from nap_cli.documents.read.scalars import Spelt

# Weighing every pairing is quadratic, so longer runs of changed items pair off in order.
_MOST_PAIRINGS = 10_000


def same(old: object, new: object) -> bool:
    """Equality by which true is not 1, 1 is not 1.0, and a new spelling is a change.

    The order of keys does not count.
    """
    if old is new:
        return True
    if isinstance(old, dict):
        return (
            isinstance(new, dict)
            and old.keys() == new.keys()
            and all(same(value, new[key]) for key, value in old.items())
        )
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(same, old, new))
    return (
        old == new
        and isinstance(old, bool) == isinstance(new, bool)
        and isinstance(old, float) == isinstance(new, float)
        and (not isinstance(new, Spelt) or str(old) == str(new))
    )


def align(old: list[object], new: list[object]) -> dict[int, int]:
    """For each old item that lives on, changed or not, its index in the new list."""
    shorter = min(len(old), len(new))
    head = tail = 0
    while head < shorter and same(old[head], new[head]):
        head += 1
    # Where twins make it unclear which one went, the caller's own objects tell.
    if head < len(old) and len(old) != len(new):
        while tail < shorter and _is_same_record(old[-1 - tail], new[-1 - tail]):
            tail += 1
        head = min(head, shorter - tail)
    while head + tail < shorter and same(old[-1 - tail], new[-1 - tail]):
        tail += 1
    middle = _pair(old[head : len(old) - tail], new[head : len(new) - tail])
    return {
        **{index: index for index in range(head)},
        **{head + before: head + after for before, after in middle},
        **{len(old) - back: len(new) - back for back in range(tail, 0, -1)},
    }


def _is_same_record(old: object, new: object) -> bool:
    return old is new and isinstance(old, dict | list)


def _pair(old: list[object], new: list[object]) -> Iterator[tuple[int, int]]:
    if len(old) * len(new) <= _MOST_PAIRINGS:
        yield from _pair_by_likeness(old, new)
        return
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)))
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield from zip(range(old_start, old_end), range(new_start, new_end), strict=False)


def _pair_by_likeness(old: list[object], new: list[object]) -> Iterator[tuple[int, int]]:
    best = [[0.0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        for j in reversed(range(len(new))):
            paired = best[i + 1][j + 1] + _likeness(old[i], new[j])
            best[i][j] = max(paired, best[i + 1][j], best[i][j + 1])
    i = j = 0
    while i < len(old) and j < len(new):
        if best[i][j] == best[i + 1][j + 1] + _likeness(old[i], new[j]):
            yield i, j
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1


def _likeness(old: object, new: object) -> float:
    """Never zero: an item replaced by a stranger is changed where it stands."""
    if same(old, new):
        return 1.0
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return 0.001
    # A record's first key, such as a name or a type, tends to say what it is.
    weights = {key: 1 if index else 3 for index, key in enumerate(old)}
    shared = sum(weights[key] for key in old if key in new and same(old[key], new[key]))
    return 0.001 + 0.9 * shared / (len(old.keys() | new.keys()) + 2)

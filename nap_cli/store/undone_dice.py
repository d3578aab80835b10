"""Dice that were seen and taken back: a stack of them for each key.

The stacks live in the journal as an append-only hash trie. An entry that changes one has a
`hold`: the `key`, the entry now on `top` of its stack, and `forks`. For each bit of the key's
hash, `forks` names the newest hold whose hash first differs at that bit. So any key is found from
the newest hold in about log2(keys) steps, however long ago it was held.
"""

from typing import Any

from nap_cli.store.entries import Entry
from nap_cli.store.journal import Journal
from nap_cli.store.saved import digest_of

Held = tuple[int, dict[str, Any]]

_HASH_BITS = 128


class Stack:
    """One key's held dice. Its methods give the `hold` for the entry that changes it."""

    def __init__(self, journal: Journal, key: str) -> None:
        self._journal = journal
        self._key = key
        self._forks: dict[int, int] = {}
        self._top = self._search()

    def peek(self) -> Held | None:
        holder = self._holder(self._top)
        if holder and holder["kind"] == "undo":
            holder = self._journal.find(holder["target"])
        return (holder["n"], holder["chance"]) if holder and "chance" in holder else None

    def push(self, number: int, *, instead_of_top: bool = False) -> Entry:
        below = self._below(self._top) if instead_of_top else self._top
        return self._hold(number) | {"below": below}

    def pop(self) -> Entry:
        return self.pop_through(self._top)

    def pop_through(self, number: int) -> Entry:
        """Take off what entry `number` pushed, and anything above it."""
        return self._hold(self._below(number))

    def _hold(self, top: int) -> Entry:
        return {"key": self._key, "top": top, "forks": sorted(map(list, self._forks.items()))}

    def _below(self, number: int) -> int:
        holder = self._holder(number)
        return holder["hold"].get("below", 0) if holder else 0

    def _holder(self, number: int) -> Entry | None:
        entry = self._journal.find(number) if number else None
        return entry if entry and "hold" in entry else None

    def _search(self) -> int:
        """Find the top of the stack, gathering on the way the forks for a new hold."""
        last = self._journal.last
        number = last["links"]["held"] if last else 0
        agreed = 0
        while holder := self._holder(number):
            hold = holder["hold"]
            forks = dict(hold["forks"])
            bit = _HASH_BITS - (_hash(self._key) ^ _hash(hold["key"])).bit_length()
            self._forks |= {at: other for at, other in forks.items() if agreed <= at < bit}
            if hold["key"] == self._key:
                return int(hold["top"])
            if bit < agreed:  # Only in a journal that nap did not write.
                break
            self._forks[bit] = number
            number, agreed = forks.get(bit, 0), bit + 1
        return 0


def _hash(key: str) -> int:
    return int(digest_of(key.encode("utf-8", "surrogatepass")), 16)

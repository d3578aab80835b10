"""A battle's board at a prompt: drawn when a round begins, or when a player asks for it."""

from itertools import dropwhile, takewhile

from nap_cli.errors import Refusal
from nap_cli.records.dump import Json
from nap_cli.render.page import Page
from nap_cli.render.ruling import show_steps


class BoardKeeper:
    def __init__(self) -> None:
        self.tables: list[Json] = []  # the steps that draw the latest board

    @property
    def seen_by(self) -> list[str] | None:
        """The sides that alone may see the latest board, if it is a secret."""
        return self.tables[0].get("seen_by") if self.tables else None

    def without_known_board(self, steps: list[Json]) -> list[Json]:
        """The steps of a ruling that waits for an order, less a board that has been seen."""
        before, tables = split_board(steps)
        known, self.tables = _headings(self.tables), tables or self.tables
        return before if known == _headings(tables) else before + tables

    def show(self, page: Page) -> None:
        if not self.tables:
            raise Refusal("There is no board just now.")
        show_steps(page, self.tables)


def split_board(steps: list[Json]) -> tuple[list[Json], list[Json]]:
    """The steps before the closing board, and its tables. Notes after it say only who must act."""
    told = list(dropwhile(lambda step: step["kind"] == "note", reversed(steps)))
    tables = list(takewhile(lambda step: step["kind"] == "table", told))
    return (told[len(tables) :][::-1], tables[::-1]) if tables else (steps, [])


def _headings(tables: list[Json]) -> list[object]:
    """A title names the round, and the columns name the armies in view."""
    return [(step["table"]["title"], step["table"]["columns"]) for step in tables]

"""The answers to a question, as every prompt lists them and reads their numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nap_cli.engine.decision import Decision
from nap_cli.records.dump import Json
from nap_cli.render.page import STRONG, Page
from nap_cli.render.play import show_options, show_options_briefly

MOST_LISTED = 9  # where a board names the pieces, more orders are listed only on request
_MOST_AMOUNTS = 8


class Menu(NamedTuple):
    heading: str
    orders: Sequence[Json]  # as `nap orders` reports them
    default: str | None = None
    # Answers that are numbers themselves, such as bids, cannot be numbered too.
    amounts: Mapping[str, str] | None = None
    repeats: bool = False

    @classmethod
    def of_labels(cls, question: str, labels: Mapping[str, str], default: str | None) -> "Menu":
        """For the choice of a ruling, whose answers are ids."""
        orders = [
            {"order": key, "label": re.sub(rf"^{re.escape(key)}[ ,:]+", "", label)}
            for key, label in labels.items()
        ]
        return cls(question, orders, default, {key: key for key in labels if key.isdecimal()})

    @classmethod
    def of_decision(cls, decision: Decision, report: Json) -> "Menu":
        return cls(
            f"{report['side_name']}. {report['prompt']}",
            report["orders"],
            decision.advice,
            amounts_of(decision),
            report.get("repeats", False),
        )

    @property
    def prompt(self) -> str:
        return f"Number or name [{self.default}]: " if self.default else "Number or name: "

    def show(self, page: Page, *, briefly: bool = False) -> None:
        page.line(self.heading, STRONG, hang=2)
        report: Json = {"orders": self.orders, "doctrine": self.default, "repeats": self.repeats}
        if briefly and len(self.orders) > MOST_LISTED:
            show_options_briefly(page, report)
        elif not self.amounts:
            show_options(page, report)
        elif len(self.amounts) <= _MOST_AMOUNTS:
            show_options(page, report | {"orders": [one | {"number": ""} for one in self.orders]})
        else:
            inner = list(self.amounts.values())[2:-1]
            texts = ("…" if one["order"] in inner else one["order"] for one in self.orders)
            page.line(", ".join(dict.fromkeys(texts)), indent=2, hang=2)

    def meant(self, typed: str) -> str:
        """The answer that a number or an empty line stands for. Any other line is as typed."""
        if self.amounts:
            return self.amounts.get(typed, typed) or self.default or ""
        if typed.isdecimal() and 0 < int(typed[:9]) <= len(self.orders):
            return str(self.orders[int(typed) - 1]["order"])
        return typed or self.default or ""

    def completions(self, typed: str) -> Iterator[tuple[str, int]]:
        texts = (one["order"] for one in self.orders)
        return ((text, len(typed)) for text in texts if text.startswith(typed.lower()))


def amounts_of(decision: Decision) -> dict[str, str]:
    """The order for each answer that is a number, if several are."""
    options = decision.options if decision.choice else ()
    amounts = {one.answer: one.text for one in options if one.answer.isdecimal()}
    return amounts if len(amounts) > 1 else {}


def step_completions(decision: Decision, typed: str) -> Iterator[tuple[str, int]]:
    """Each option that could go on from the typed text, through any of an order's steps."""
    rest = typed.lstrip(" ,")
    for option in decision.options:
        if option.text.startswith(rest.lower()):
            yield option.text, len(rest)
        elif callable(option.then) and re.match(f"{re.escape(option.text)}[ ,]", rest.lower()):
            yield from step_completions(option.then(), rest[len(option.text) :])

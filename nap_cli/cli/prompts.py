"""Asks a ruling's questions on stderr, showing first what the player has not yet seen of it."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from nap_cli.engine.questions import Question
from nap_cli.records.dump import Json

if TYPE_CHECKING:
    from nap_cli.cli.table.keyboard import Keyboard
    from nap_cli.engine.typed_answers import TypedAnswers


class Prompter:
    def __init__(self) -> None:
        self._title = ""
        self._shown: list[Json] = []
        self._ahead: TypedAnswers | None = None  # the rest of a line that had several answers

    def __call__(self, question: Question, title: str, steps: list[Json]) -> str:
        from nap_cli.cli.table.keyboard import Keyboard
        from nap_cli.render.page import STRONG, Page
        from nap_cli.render.ruling import show_steps

        page = Page(sys.stderr)
        steps = [step for step in steps if "detail" not in step]
        if title != self._title or steps[: len(self._shown)] != self._shown:
            self._title, self._shown = title, []
            page.line(title, STRONG)
        fresh, self._shown = steps[len(self._shown) :], steps
        show_steps(page, fresh, more_to_come=True)
        if any(step["kind"] in ("roll", "draw") for step in fresh):
            self._ahead = None
        if self._ahead and (answer := self._ahead.take(question.options, question.repeats)):
            return answer
        with _endings_as_interrupts():
            return self._ask(Keyboard(page), question)

    def _ask(self, keyboard: "Keyboard", question: Question) -> str:
        from nap_cli.cli.table.menu import Menu
        from nap_cli.engine.typed_answers import TypedAnswers

        menu = Menu.of_labels(question.prompt, question.options, question.default)

        def checked(typed: str) -> str:
            answer = menu.meant(typed)
            if question.repeats and answer not in question.options:
                ids = {key: key for key in question.options}
                if (several := TypedAnswers(answer, ids, question.repeats)).are_several:
                    answer, self._ahead = several.take(ids, question.repeats) or "", several
            question.check(answer)
            return answer

        if question.options:
            menu._replace(repeats=bool(question.repeats)).show(keyboard.page)
            return keyboard.ask(menu.prompt, checked, menu.completions)
        *reasons, prompt = question.prompt.split("\n")
        for reason in reasons:
            keyboard.page.line(reason)
        return keyboard.ask(f"{prompt}: ", checked)


@contextmanager
def _endings_as_interrupts() -> Iterator[None]:
    """Closing the terminal must end the ruling as Ctrl-C does, so that dice shown are held."""
    names = ("SIGHUP", "SIGTERM", "SIGQUIT")
    endings = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {ending: signal.signal(ending, signal.default_int_handler) for ending in endings}
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)

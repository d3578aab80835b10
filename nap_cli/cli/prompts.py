"""Asks the player, on stderr, showing first whatever of the ruling they have not yet seen."""

import signal
import sys
from typing import TYPE_CHECKING

from nap_cli.cli.streams import is_terminal
from nap_cli.engine.questions import Question
from nap_cli.errors import DiceError, NapError
from nap_cli.records.dump import Json
from nap_cli.text.english import listed

if TYPE_CHECKING:
    from nap_cli.render.page import Page

_MOST_NUMBERS_LISTED = 8


class Prompter:
    def __init__(self) -> None:
        self._title = ""
        self._shown: list[Json] = []

    def __call__(self, question: Question, title: str, steps: list[Json]) -> str:
        from nap_cli.render.page import BAD, STRONG, Page
        from nap_cli.render.ruling import show_steps

        page = Page(sys.stderr)
        steps = [step for step in steps if "detail" not in step]
        if title != self._title or steps[: len(self._shown)] != self._shown:
            self._title, self._shown = title, []
            page.line(title, STRONG)
        show_steps(page, steps[len(self._shown) :], more_to_come=True)
        self._shown = steps

        numbered, prompt = _offer(page, question)
        if question.default is not None:
            prompt += f" [{question.default}]"
        while True:
            typed = read_line(page.fit(f"{prompt}: "))
            typed = typed if typed in question.options else numbered.get(typed, typed)
            answer = typed or question.default or ""
            try:
                question.check(answer)
            except NapError as error:
                if not is_terminal(sys.stdin):
                    raise
                page.line(str(error), BAD)
            else:
                return answer


def _offer(page: "Page", question: Question) -> tuple[dict[str, str], str]:
    """Lists the options. Gives the number of each, and the words to prompt with."""
    from nap_cli.render.page import ACCENT, STRONG

    if not question.options:
        *reasons, prompt = question.prompt.split("\n")
        for reason in reasons:
            page.line(reason)
        return {}, prompt
    page.line(question.prompt, STRONG)
    numbers = [key for key in question.options if key.isdecimal()]
    # Options that are numbers themselves, such as bids, cannot be numbered as well.
    numbered = {} if numbers else {str(n): key for n, key in enumerate(question.options, 1)}
    shown = {key: number for number, key in numbered.items()} or {
        key: key for key in question.options
    }
    if len(numbers) > _MOST_NUMBERS_LISTED:
        others = [key for key in question.options if key not in numbers]
        return {}, listed([*others, f"{numbers[0]} to {numbers[-1]}"], "or")
    for key, mark in shown.items():
        page.entry(mark, question.options[key], ACCENT, key_width=max(map(len, shown.values())) + 2)
    return numbered, "Number or name"


def read_line(prompt: str) -> str:
    # Closing the terminal must end the ruling as Ctrl-C does, so that dice already shown are held.
    endings = [
        getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGQUIT") if hasattr(signal, name)
    ]
    before = {ending: signal.signal(ending, signal.default_int_handler) for ending in endings}
    try:
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
    except OSError:
        raise EOFError from None
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
    if not line:
        if is_terminal(sys.stdin):
            raise EOFError
        raise DiceError("\nStandard input ended before this was answered.")
    return line.strip()


def clear_screen() -> None:
    """And what has scrolled off it."""
    sys.stdout.write("\x1b[H\x1b[2J\x1b[3J")
    sys.stdout.flush()

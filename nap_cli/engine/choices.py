"""The players' choices: given ahead, asked for, or left to doctrine."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nap_cli.engine.modifiers import Modifier
from nap_cli.engine.questions import Ask
from nap_cli.records.annotations import EMPTY


class Choice(NamedTuple):
    name: str  # its flag, and its key in a request's `choices`
    help: str
    repeats: bool = False  # it may come up several times, and takes its flags in order
    among: object = str  # for completion: a Literal of its answers, or an id that Refers


class PlayerInputs(NamedTuple):
    """All that the players and the umpire said, besides facts and dice."""

    choices: Mapping[str, Sequence[str]] = EMPTY
    modifiers: Sequence[Modifier] = ()
    force: bool = False
    auto: bool = False
    ask: Ask | None = None
    resumable: bool = False  # the game will be saved, so a long procedure may stop at a choice
    side: str | None = None  # the side that gave them, with --as; None for the umpire


class Paused(Exception):
    """A long procedure has reached a choice that a player is still to make."""

    def __init__(self, choice: str, question: str, options: Mapping[str, str], doctrine: str):
        self.choice, self.question = choice, question
        self.options, self.doctrine = options, doctrine

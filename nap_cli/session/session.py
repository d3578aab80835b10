"""Where a command finds its game and leaves its result: a file, a pipe, or nowhere."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from nap_cli.documents.read.text import UTF_8, Encoding, encode
from nap_cli.engine.dice_source import randomness
from nap_cli.engine.questions import Question
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.load import Game, load
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulings.context import CommandResult, Context, RulingInProgress

if TYPE_CHECKING:
    from nap_cli.store.gamefile import GameFile

# Puts a question to the player, given the title and the steps of the ruling so far.
Prompt = Callable[[Question, str, list[Json]], str]
Work = Callable[[Context], CommandResult]

PIPE = "<stdin>"


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _Tape:
    """The dice and answers of a command so far.

    No lock is held at a prompt. Instead the command runs again from the top after each answer,
    on the game as it then is, with the same dice.
    """

    def __init__(self) -> None:
        self.floats: list[float] = []
        self.answers: list[tuple[str, str]] = []
        self.in_progress: RulingInProgress | None = None
        self._rolled = self._asked = 0

    def context(self, prompts: bool) -> Context:
        self._rolled = self._asked = 0
        return Context(ask=self._ask if prompts else None, random=self._random, watch=self._watch)

    def _watch(self, in_progress: RulingInProgress) -> None:
        self.in_progress = in_progress

    def _random(self) -> float:
        if self._rolled == len(self.floats):
            self.floats.append(randomness(None)())
        self._rolled += 1
        return self.floats[self._rolled - 1]

    def _ask(self, question: Question) -> str:
        if self.answers[self._asked :] and self.answers[self._asked][0] == question.prompt:
            self._asked += 1
            return self.answers[self._asked - 1][1]
        del self.answers[self._asked :]
        raise _Unanswered(question)


class Session:
    def __init__(
        self,
        path: Path | None = None,
        piped: str | None = None,
        prompt: Prompt | None = None,
        encoding: Encoding = UTF_8,
        overlay: Sequence[HouseRule] = (),
    ) -> None:
        self.path, self.prompt = path, prompt
        self.piped = piped  # a game from stdin; each saved result replaces it
        self.encoding = encoding
        self.overlay = overlay  # house rules from outside the game, whose words it may use

    @property
    def source(self) -> str:
        return str(self.path or PIPE)

    def piped_bytes(self) -> bytes:
        return encode(self.piped or "", self.encoding)

    @property
    def file(self) -> "GameFile":
        from nap_cli.store.gamefile import GameFile

        if self.path is None:
            raise UsageError("A game on stdin has no journal.") if self.piped else no_game()
        return GameFile(self.path)

    def text(self) -> tuple[str, str]:
        """The game's text and where it came from."""
        if self.piped is not None:
            return self.piped, PIPE
        return self.file.read().text, str(self.path)

    def game_if_any(self) -> Game | None:
        return None if self.path is None and self.piped is None else self.game()

    def game(self) -> Game:
        return self.load(self.text()[0])

    def load(self, text: str) -> Game:
        """The game as it is, or once was, with this text."""
        return load(text, self.source, self.overlay)

    def act(self, work: Work, *, save: bool = True) -> Json:
        """Runs the work on the game as it stands, keeps its result, and gives its report."""
        tape = _Tape()
        while True:
            try:
                return self._attempt(work, tape.context(bool(self.prompt)), save)
            except Refusal:
                # Else a choice that comes up only after bad dice could be given wrongly on purpose.
                self._hold_dice(tape, "Refused after the dice fell")
                raise
            except _Unanswered as unanswered:
                question = unanswered.question
                tape.answers.append((question.prompt, self._answer(question, tape)))

    def _answer(self, question: Question, tape: _Tape) -> str:
        assert self.prompt
        referee = tape.in_progress.referee if tape.in_progress else None
        try:
            if referee is None:
                return self.prompt(question, "", [])
            return self.prompt(question, referee.headline, referee.steps)
        except (KeyboardInterrupt, EOFError):
            self._hold_dice(tape, "Left unfinished")
            raise

    def _hold_dice(self, tape: _Tape, why: str) -> None:
        """Breaking off a ruling must not be a way to roll again."""
        in_progress = tape.in_progress
        if self.path and in_progress and tape.floats and in_progress.kept:
            referee = in_progress.referee
            entry = {"kind": "abandoned", "summary": f"{why}: {referee.headline}"}
            with self.file.locked() as transaction:
                chance, took = referee.dice_source.used_and_spare(), bool(in_progress.held)
                transaction.commit(entry, key=in_progress.key, chance=chance, took_held=took)

    def _attempt(self, work: Work, context: Context, save: bool) -> Json:
        if self.path is None or not save:
            saves = save and self.piped is not None
            result = work(
                context._replace(
                    game=self.game_if_any(), saves=saves, ascii_only=is_narrow(self.encoding)
                )
            )
            if result.after:
                self.piped = result.after.document.text
            return result.report
        with self.file.locked() as transaction:
            saved = transaction.saved
            result = work(
                context._replace(
                    game=self.load(saved.text),
                    saves=True,
                    ascii_only=is_narrow(saved.encoding),
                    held=transaction.held,
                )
            )
            if result.entry is None:
                return result.report
            text = result.after.document.text if result.after else None
            if (in_progress := result.in_progress) and in_progress.referee.dice_source.fallen:
                chance, took = (
                    in_progress.referee.dice_source.used_and_spare(),
                    bool(in_progress.held),
                )
                number = transaction.commit(
                    result.entry, text, key=in_progress.key, chance=chance, took_held=took
                )
            else:
                number = transaction.commit(result.entry, text)
        warnings = result.report.get("warnings", []) + transaction.warnings
        return result.report | {"warnings": warnings, "entry": number, "game": str(self.path)}


def is_narrow(encoding: Encoding) -> bool:
    """Whether new text must be escaped to fit."""
    return not encoding.codec.startswith("utf")


def no_game() -> UsageError:
    return UsageError("There is no game here. Start one with nap new, or name one with -g FILE.")

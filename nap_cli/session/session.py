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
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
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


class GameMovedOn(Refusal):
    def __init__(self) -> None:
        super().__init__("The game has changed since that was asked, so nothing was done.")


class _Tape:
    """The dice and answers of a command so far.

    No lock is held at a prompt. Instead the command runs again from the top after each answer,
    on the game as it then is, with the same dice. An answer counts only for what was shown.
    """

    def __init__(self, shown: str | None) -> None:
        self.floats: list[float] = []
        self.answers: list[tuple[object, str]] = []
        self.in_progress: RulingInProgress | None = None
        self._shown = shown  # the text that the game must still have
        self._rolled = self._asked = 0

    def context(self, game: Game | None, prompts: bool) -> Context:
        if game and self._shown not in (None, game.document.text):
            raise GameMovedOn
        if game and any(map(game.is_led, game.states)):  # else the order could be another side's
            self._shown = game.document.text
        self._rolled = self._asked = 0
        ask = self._ask if prompts else None
        return Context(game, ask=ask, random=self._random, watch=self._watch)

    def so_far(self) -> tuple[str, list[Json]]:
        return self.in_progress.so_far() if self.in_progress else ("", [])

    def as_shown(self, question: Question) -> object:
        return question.prompt, dict(question.options), self.so_far()

    def _watch(self, in_progress: RulingInProgress) -> None:
        self.in_progress = in_progress

    def _random(self) -> float:
        if self._rolled == len(self.floats):
            self.floats.append(randomness(None)())
        self._rolled += 1
        return self.floats[self._rolled - 1]

    def _ask(self, question: Question) -> str:
        if self.answers[self._asked :] and self.answers[self._asked][0] == self.as_shown(question):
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
        self.left: str | None = None  # the game's text as the latest saved command left it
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

    def rules(self) -> Rulebook:
        """The game's house rules, if there is a game, under those from outside it."""
        return (game.rules if (game := self.game_if_any()) else PRINTED).overlaid(self.overlay)

    def act(self, work: Work, *, save: bool = True, shown: str | None = None) -> Json:
        """Runs the work on the game as it stands, keeps its result, and gives its report.

        `shown` is the game's text when the player was asked for this, if he was.
        """
        tape = _Tape(shown)
        while True:
            try:
                return self._attempt(work, tape, save)
            except Refusal:
                # Else a choice that comes up only after bad dice could be given wrongly on purpose.
                self._hold_dice(tape, "Refused after the dice fell")
                raise
            except _Unanswered as unanswered:
                question = unanswered.question
                tape.answers.append((tape.as_shown(question), self._answer(question, tape)))

    def _answer(self, question: Question, tape: _Tape) -> str:
        assert self.prompt
        try:
            return self.prompt(question, *tape.so_far())
        except (KeyboardInterrupt, EOFError):
            self._hold_dice(tape, "Left unfinished")
            raise

    def _hold_dice(self, tape: _Tape, why: str) -> None:
        """Breaking off a ruling must not be a way to roll again."""
        in_progress = tape.in_progress
        if self.path and in_progress and tape.floats and in_progress.kept:
            entry = {"kind": "abandoned", "summary": f"{why}: {tape.so_far()[0] or 'An order'}"}
            with self.file.locked() as transaction:
                transaction.commit(entry, **_dice_to_hold(in_progress))

    def _attempt(self, work: Work, tape: _Tape, save: bool) -> Json:
        if self.path is None or not save:
            context = tape.context(self.game_if_any(), bool(self.prompt))
            saves = save and self.piped is not None
            result = work(context._replace(saves=saves, ascii_only=is_narrow(self.encoding)))
            if result.after:
                self.piped = self.left = result.after.document.text
            return result.report
        with self.file.locked() as transaction:
            saved = transaction.saved
            context = tape.context(before := self.load(saved.text), bool(self.prompt))
            ascii_only = is_narrow(saved.encoding)
            result = work(
                context._replace(saves=True, ascii_only=ascii_only, held=transaction.held)
            )
            if result.entry is None:
                return result.report
            for entry, game in result.earlier:
                transaction.commit(entry, game.document.text)
            text, in_progress = result.after and result.after.document.text, result.in_progress
            dice = _dice_to_hold(in_progress) if in_progress and in_progress.dice.fallen else {}
            if before.from_files and result.entry["kind"] in ("ruling", "play"):
                # Those files may be edited, so the journal keeps what replay will need.
                result.entry["from_files"] = {own.full_path: own.value for own in before.from_files}
            number = transaction.commit(
                result.entry, text, replaces_step=result.replaces_step, **dice
            )
            self.left = transaction.saved.text
        warnings = result.report.get("warnings", []) + transaction.warnings
        return result.report | {"warnings": warnings, "entry": number, "game": str(self.path)}


def _dice_to_hold(in_progress: RulingInProgress) -> Json:
    chance = in_progress.dice.used_and_spare()
    return {"key": in_progress.key, "chance": chance, "took_held": bool(in_progress.held)}


def is_narrow(encoding: Encoding) -> bool:
    """Whether new text must be escaped to fit."""
    return not encoding.codec.startswith("utf")


def no_game() -> UsageError:
    return UsageError("There is no game here. Start one with nap new, or name one with -g FILE.")

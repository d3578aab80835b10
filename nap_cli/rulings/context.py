"""What a ruling, a roll and a table share: where they are made, and where their dice come from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource, Fallen, Typed, no_randomness, randomness
from nap_cli.engine.questions import Ask
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulings.request import Subject

Held = tuple[int, Fallen]


class Asked(Protocol):
    """What any kind of request says about its dice."""

    @property
    def dice(self) -> Sequence[Typed] | None: ...
    @property
    def seed(self) -> int | None: ...
    @property
    def note(self) -> str | None: ...
    @property
    def dry_run(self) -> bool: ...
    @property
    def reroll(self) -> bool: ...


class Context(NamedTuple):
    """What the place of a ruling gives it."""

    game: Game | None = None
    saves: bool = False  # the result will be kept, unless it is a dry run or a what-if
    ascii_only: bool = False
    ask: Ask | None = None
    random: Callable[[], float] = randomness(None)
    held: Callable[[str], Held | None] | None = None
    watch: Callable[["RulingInProgress"], None] | None = None  # so a prompt can show it
    # For a ruling that the umpire forces on a led game: why it is out of turn, and what keeps
    # the score, from the new state, the facts and the outcome.
    overruled: Sequence[str] = ()
    keep_score: Callable[[Any, Any, Any], Any] | None = None


class RulingInProgress(NamedTuple):
    """A ruling under way."""

    referee: ExplainingReferee
    key: str  # the procedure and its names, under which undone dice are held
    held: Held | None
    kept: bool  # it will be journalled


class CommandResult(NamedTuple):
    report: Json
    after: Game | None = None  # the game to write
    entry: Json | None = None  # what to journal
    in_progress: RulingInProgress | None = None
    unrolled: tuple[Subject, Game | None] | None = None  # what a dry run should show the odds of


def begin_ruling(
    asked: Asked,
    context: Context,
    keys: Sequence[str],
    rules: Rulebook,
    inputs: PlayerInputs,
    cards: Sequence[Sequence[str]] | None = None,
    *,
    on_game: bool = False,
    what_if: bool = False,
    why: bool = True,
) -> RulingInProgress:
    """After an undo, the same dice come up again under any of the keys. The first is its own."""
    key, held = keys[0], None
    if (look_up := context.held) and not asked.dry_run:
        key, held = next(((one, dice) for one in keys if (dice := look_up(one))), (key, None))
    if asked.seed is not None:
        random = randomness(asked.seed)
    else:
        random = no_randomness if asked.dry_run else context.random
    reuse = held[1] if held and asked.seed is None and not asked.reroll else None
    if random is no_randomness and asked.dice is None and cards is None:
        inputs = inputs._replace(ask=None)  # it only shows the odds, so no choice is worth a prompt
    kept = context.saves and not asked.dry_run and not what_if
    if kept and on_game:
        inputs = inputs._replace(resumable=True)
    chance = DiceSource(random, asked.dice, cards, reuse, context.ask)
    in_progress = RulingInProgress(
        ExplainingReferee(rules, chance, inputs, kept or why), key, held, kept
    )
    if context.watch:
        context.watch(in_progress)
    return in_progress


def circumstances(asked: Asked, in_progress: RulingInProgress) -> Json:
    """The fields of a report that say how its dice came about."""
    fields: Json = {}
    if asked.note:
        fields["note"] = asked.note
    if asked.seed is not None:
        fields["seed"] = asked.seed
    if asked.dry_run:
        fields["dry_run"] = True
    chance = in_progress.referee.dice_source
    if in_progress.held and chance.fallen:
        fields["undone_dice"] = {"entry": in_progress.held[0], "reused": chance.reused}
        if not chance.reused:
            fields["undone_dice"]["replaced_by"] = _source(asked, chance)
    return fields


def _source(asked: Asked, chance: DiceSource) -> str:
    sources = {
        "typed dice": chance.dice is not None,
        "typed cards": chance.cards is not None,
        "a seed": asked.seed is not None,
        "--reroll": asked.reroll,
    }
    return next((source for source, holds in sources.items() if holds), "other dice")


def typed_in(entry: Json) -> list[str]:
    """What the players threw themselves for a journal entry: dice, cards, both or neither."""
    asked = entry | entry.get("request", {})
    return entry.get("typed") or [kind for kind in ("dice", "cards") if asked.get(f"typed_{kind}")]

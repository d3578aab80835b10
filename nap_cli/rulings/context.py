"""What a ruling, a roll and a table share: where they are made, and where their dice come from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from nap_cli.engine.dice_source import DiceSource, Fallen, Typed, no_randomness, randomness
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.questions import Ask
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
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


class RulingInProgress:
    """A command under way: its dice, and the referee of its latest ruling."""

    __slots__ = ("ask", "dice", "held", "kept", "key", "referee", "viewer")

    def __init__(
        self, dice: DiceSource, key: str, held: Held | None, kept: bool, ask: Ask | None = None
    ) -> None:
        self.dice, self.held, self.ask = dice, held, ask
        self.key = key  # the procedure and its names, under which undone dice are held
        self.kept = kept  # it will be journalled
        self.referee: ExplainingReferee | None = None
        self.viewer = UMPIRE

    def so_far(self) -> tuple[str, list[Json]]:
        """The title and the steps that a player may be shown at a prompt."""
        if self.referee is None:
            return "", []
        return self.referee.headline, steps_seen(self.referee.steps, self.viewer)


class CommandResult(NamedTuple):
    report: Json
    after: Game | None = None  # the game to write
    entry: Json | None = None  # what to journal
    in_progress: RulingInProgress | None = None
    unrolled: tuple[Subject, Game | None] | None = None  # what a dry run should show the odds of
    earlier: Sequence[tuple[Json, Game]] = ()  # entries that go first, each with its game
    replaces_step: bool = False  # it goes on with a half-given order, whose entry it replaces


def begin_ruling(
    asked: Asked,
    context: Context,
    keys: Sequence[str],
    cards: Sequence[Sequence[str]] | None = None,
    *,
    kept: bool = True,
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
    # A dry run with no dice only shows the odds, so no choice is worth a prompt.
    shows_odds = random is no_randomness and asked.dice is None and cards is None
    in_progress = RulingInProgress(
        DiceSource(random, asked.dice, cards, reuse, context.ask),
        key,
        held,
        kept and context.saves and not asked.dry_run,
        None if shows_odds else context.ask,
    )
    if context.watch:
        context.watch(in_progress)
    return in_progress


def steps_seen(steps: list[Json], viewer: str) -> list[Json]:
    """The parts that a viewer may see, and a line for the secret part of any total among them."""
    seen, hidden = [], 0
    for step in steps:
        kind = step.get("kind")
        if viewer != UMPIRE and viewer not in step.get("seen_by", [viewer]):
            hidden += step["value"] if kind == "modifier" else 0
            continue
        if kind == "total" and hidden:
            marks = {key: step[key] for key in ("rule", "depth", "detail") if key in step}
            seen.append(marks | {"kind": "modifier", "label": "Secret modifiers", "value": hidden})
        hidden = 0 if kind in ("total", "heading") else hidden
        seen.append(step)
    return seen


def circumstances(asked: Asked, in_progress: RulingInProgress) -> Json:
    """The fields of a report that say how its dice came about."""
    fields: Json = {}
    if asked.note:
        fields["note"] = asked.note
    if asked.seed is not None:
        fields["seed"] = asked.seed
    if asked.dry_run:
        fields["dry_run"] = True
    chance = in_progress.dice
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

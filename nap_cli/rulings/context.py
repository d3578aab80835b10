"""What a ruling, a roll and a table share: where they are made, and where their dice come from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from nap_cli.engine.choices import Orders
from nap_cli.engine.dice_source import Chance, Fallen, Typed, no_randomness, randomness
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


class Setting(NamedTuple):
    """What the place of a ruling gives it."""

    game: Game | None = None
    saves: bool = False  # the result will be kept, unless it is a dry run or a what-if
    ascii_only: bool = False
    ask: Ask | None = None
    random: Callable[[], float] = randomness(None)
    held: Callable[[str], Held | None] | None = None
    watch: Callable[["Sitting"], None] | None = None  # lets a prompt show the ruling so far


class Sitting(NamedTuple):
    """A ruling under way."""

    referee: ExplainingReferee
    key: str  # the procedure and its names, under which undone dice are held
    held: Held | None
    kept: bool  # it will be journalled


class Result(NamedTuple):
    report: Json
    after: Game | None = None  # the game to write
    entry: Json | None = None  # what to journal
    sitting: Sitting | None = None
    unrolled: tuple[Subject, Game | None] | None = None  # what a dry run should show the odds of


def sit(
    asked: Asked,
    setting: Setting,
    key: str,
    rules: Rulebook,
    orders: Orders,
    cards: Sequence[Sequence[str]] | None = None,
    *,
    on_game: bool = False,
    what_if: bool = False,
    why: bool = True,
) -> Sitting:
    """After an undo, the same dice come up again under the same key."""
    held = setting.held(key) if setting.held and not asked.dry_run else None
    if asked.seed is not None:
        random = randomness(asked.seed)
    else:
        random = no_randomness if asked.dry_run else setting.random
    reuse = held[1] if held and asked.seed is None and not asked.reroll else None
    if random is no_randomness and asked.dice is None and cards is None:
        orders = orders._replace(ask=None)  # it only shows the odds, so no choice is worth a prompt
    kept = setting.saves and not asked.dry_run and not what_if
    if kept and on_game:
        orders = orders._replace(resumable=True)
    chance = Chance(random, asked.dice, cards, reuse, setting.ask)
    sitting = Sitting(ExplainingReferee(rules, chance, orders, kept or why), key, held, kept)
    if setting.watch:
        setting.watch(sitting)
    return sitting


def circumstances(asked: Asked, sitting: Sitting) -> Json:
    """The fields of a report that say how its dice came about."""
    fields: Json = {}
    if asked.note:
        fields["note"] = asked.note
    if asked.seed is not None:
        fields["seed"] = asked.seed
    if asked.dry_run:
        fields["dry_run"] = True
    chance = sitting.referee.chance
    if sitting.held and chance.fallen:
        fields["undone_dice"] = {"entry": sitting.held[0], "reused": chance.reused}
        if not chance.reused:
            fields["undone_dice"]["replaced_by"] = _source(asked, chance)
    return fields


def _source(asked: Asked, chance: Chance) -> str:
    sources = {
        "typed dice": chance.dice is not None,
        "typed cards": chance.cards is not None,
        "a seed": asked.seed is not None,
        "--reroll": asked.reroll,
    }
    return next((source for source, holds in sources.items() if holds), "other dice")

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import print_json
from nap_cli.engine.rulesets import shipped
from nap_cli.engine.words import find
from nap_cli.errors import FileError, UsageError
from nap_cli.render.words import harmless
from nap_cli.store.gamefile import create


def example_games() -> dict[str, Path]:
    return {file.stem: file for file in sorted(shipped("examples").glob("*.yaml"))}


def command(
    example: Annotated[str | None, Argument(metavar="EXAMPLE", help="The game to copy.")] = None,
    game: options.GameFile = None,
    force: Annotated[bool, Option("--force", help="Set an existing game aside.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Start a game from an example."""
    examples = example_games()
    if example is None:
        raise UsageError(f"Name an example: {', '.join(examples)}.")
    name = find(example, {key: key for key in examples}, "the examples")
    text = examples[name].read_text(encoding="utf-8")
    target = options.game_path(game) or options.DEFAULT_GAME
    if target == "-":
        import sys

        sys.stdout.buffer.write(text.encode())
        return
    if Path(target).exists() and not force:
        raise FileError(f"{target} already exists. Name another with -g, or --force sets it aside.")
    warnings = create(Path(target), text, overwrite=force)
    if as_json:
        print_json({"example": name, "game": target, "warnings": warnings})
    else:
        print(
            *map(harmless, [*warnings, f"Wrote {target} from {name}. Next: nap status"]), sep="\n"
        )

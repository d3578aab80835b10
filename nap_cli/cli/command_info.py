"""What a command takes, read from its typer command. Help, man pages and completion share it."""

import re
from inspect import cleandoc
from typing import Any, NamedTuple

from nap_cli.cli.command_line import Called
from nap_cli.cli.invocation import typer_command
from nap_cli.engine.names import by_position
from nap_cli.engine.names import usage as usage_of


class Flag(NamedTuple):
    spellings: tuple[str, ...]  # none for an argument
    value: str  # what it takes; empty for a switch
    help: str
    negations: tuple[str, ...] = ()

    def __str__(self) -> str:
        names = ", ".join(self.spellings)
        names = names.replace("--", "--[no-]") if self.negations else names
        return f"{names} {self.value}".strip()


class Description(NamedTuple):
    usage: str
    summary: str
    paragraphs: list[str]
    examples: list[str]
    sections: dict[str, list[Flag]]


def describe(called: Called) -> Description:
    """A command's docstring is its summary, its paragraphs, and examples that start with `$`."""
    parameters = [p for p in typer_command(called.function).params if not p.hidden]
    arguments = [p for p in parameters if p.param_type_name == "argument"]
    options = [p for p in parameters if p not in arguments]
    if procedure := called.procedure:
        about = procedure.rule
        names = [Flag((), f.key.upper(), f.help) for f in by_position(procedure)]
        usage = called.name + usage_of(procedure).removeprefix(
            f"nap {procedure.id.replace('.', ' ')}"
        )
        sections = {
            "Names": names,
            "Facts": [_flag(p) for p in options if p.name.startswith("fact_")],
            "Choices": [_flag(p) for p in options if p.name.startswith("choice_")],
            "Options": [_flag(p) for p in options if not p.name.startswith(("fact_", "choice_"))],
        }
        see = f"nap rules {procedure.id} has the rule itself."
        examples = about.example.split(" && ")
        return Description(f"{usage} [FLAGS]", f"{about.title}.", [see], examples, sections)

    summary, *blocks = cleandoc(called.function.__doc__ or "").split("\n\n")
    lines = [line.strip() for block in blocks for line in block.splitlines()]
    words = [_word(p) if p.required else f"[{_word(p)}]" for p in arguments]
    return Description(
        " ".join([called.name, *words, "[OPTIONS]"]),
        " ".join(summary.split()),
        [" ".join(block.split()) for block in blocks if not re.match(r"\s*[$\x08]", block)],
        [line.removeprefix("$ ") for line in lines if line.startswith("$ ")],
        {
            "Arguments": [Flag((), _word(p), p.help or "") for p in arguments],
            **called.more_help,
            "Options": [_flag(p) for p in options],
        },
    )


def _word(argument: Any) -> str:
    return str(argument.metavar or argument.name.upper())


def _flag(option: Any) -> Flag:
    value = "" if option.is_flag else option.metavar or "VALUE"
    return Flag(tuple(option.opts), value, option.help or "", tuple(option.secondary_opts))

"""Start-up is nearly all imports, so this holds what the commonest commands may not import."""

import re
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from nap_cli.cli.main import run
assert run(sys.argv[1:]) == 0
print(*sys.modules, file=sys.stderr)
"""
LIBRARIES = (
    "numpy|shapely|pydantic|prompt_toolkit|markdown_it|pygments|orjson|jinja2|openpyxl|clevercsv"
    "|asyncio|multiprocessing|xml|csv|zipfile|importlib.metadata|rich.table"
)
OWN = "agents|analysis|charts|reference|documents.sheets|dice.odds|cli.table|cli.overview"
RULING = "avoid-battle danube grande-armee --dice 2"


def imported(line, pattern):
    """The modules that the command imports and that match, whole or as a package."""
    command = [sys.executable, "-c", PROGRAM, *line.split()]
    ran = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=True)
    return [name for name in ran.stderr.decode().split() if re.match(rf"({pattern})(\.|$)", name)]


@pytest.mark.parametrize(
    ("line", "unneeded"),
    [
        (RULING, r"rich.console|nap_cli.(dice.parser|render.(maps|odds|play|rolls|story))"),
        (f"{RULING} --json", "rich"),
        ("roll 2d6", r"nap_cli.(documents.patch|games.*\.procedures)"),
        ("roll 2d6 --no-game", r"rich.console|ruamel|nap_cli.(store|games\.\w+)"),
    ],
)
def test_a_command_imports_nothing_heavy_that_it_does_not_use(ulm, line, unneeded):
    assert imported(line, f"{LIBRARIES}|nap_cli.({OWN})|{unneeded}") == []


def test_a_free_ruling_imports_no_other_procedure_or_game_and_no_order_of_play(ulm):
    games = imported(RULING, "nap_cli.games")
    assert [name for name in games if ".procedures." in name] == [
        "nap_cli.games.campaign.procedures.avoid_battle"
    ]
    assert {name.split(".")[2] for name in games if name.count(".") > 1} == {"campaign", "common"}
    assert not {"play", "progress", "victory", "doctrine", "ai"} & set(".".join(games).split("."))

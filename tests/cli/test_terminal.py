"""Prompts, the shell, completion and output, in real processes and on a real terminal."""

import json
import os
import re
import shutil
import signal
import subprocess

import pexpect
import pytest

from tests.support import environment, posix_only

pytestmark = posix_only

AVOID = "avoid-battle danube grande-armee"


def finished(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_a_terminal_asks_for_missing_dice_and_choices(ulm, terminal):
    child = terminal("nap initiative grande danube --dice 6,6")
    child.expect_exact("2d6 (Army of the Danube):")
    assert "Napoleon" in child.before
    child.sendline("7 1")
    child.expect_exact("A d6 shows 1 to 6, not 7.")
    child.sendline("1 1")
    child.expect_exact("[attack]:")
    child.sendline("2")
    assert finished(child) == 0
    assert ulm.get("battles.swabia.initiative.attacks") == "defender"
    assert ulm.json("replay")["differences"] == []


def test_a_terminal_asks_for_what_the_game_leaves_out(ulm, terminal):
    ulm("new generals-only --force")
    child = terminal("nap initiative napoleon charles --auto --dice 1,1,1,1")
    for flag, answer in (("--attacker-cavalry", "3"), ("--defender-cavalry", "0")):
        child.expect_exact(flag)
        child.sendline(answer)
    assert finished(child) == 0
    assert ulm.json("log 1")["outcome"]["margin"] == 4 + 3 + 1 - 3


def test_ctrl_c_at_a_prompt_changes_nothing(ulm, terminal):
    before = ulm.game.read_bytes()
    child = terminal(f"nap {AVOID} --dice ask")
    child.expect_exact("d8 (")
    child.sendintr()
    assert finished(child) == 130
    assert (ulm.game.read_bytes(), ulm.journal.exists()) == (before, False)


@pytest.mark.parametrize(
    ("command", "prompt", "ending"),
    [
        ("colonial-trade", "[biscay]:", signal.SIGINT),
        ("colonial-trade", "[biscay]:", getattr(signal, "SIGHUP", None)),
        ("initiative --modifier +20", "[attack]:", signal.SIGINT),
    ],
)
def test_leaving_after_the_dice_is_no_way_to_roll_again(ulm, terminal, command, prompt, ending):
    child = terminal(f"nap {command}")
    child.expect(r"2d6: (\d) (\d)")
    seen = [int(face) for face in child.match.groups()]
    child.expect_exact(prompt)
    child.kill(ending)
    assert finished(child) == 130
    assert [die["value"] for die in ulm.json(command)["dice"][:2]] == seen


def test_a_prompt_holds_no_lock_and_overwrites_no_edit(ulm, terminal):
    child = terminal(f"nap {AVOID} --dice ask")
    child.expect_exact("d8 (")
    ulm("production austria")
    ulm.edit("weather: clear", "weather: mud")
    child.sendline("2")
    assert finished(child) == 0
    paths = ("weather", "nations.austria.treasury", "battles.swabia.defender")
    assert [ulm.get(path) for path in paths] == ["mud", 21, "danube"]


def test_the_shell_completes_remembers_and_notices_edits(ulm, terminal):
    child = terminal("nap shell")
    child.expect_exact("nap>")
    child.send("avoid-b\t")
    child.expect_exact("attle")
    child.send("danu\t")
    child.expect_exact("be")
    child.sendline("grande --dice 2")
    child.expect_exact("Saved as #1")
    child.sendline("nonsense")
    child.expect_exact("There is no command")
    child.expect_exact("nap>")
    ulm.edit("weather: clear", "weather: mud")
    child.sendline("get weather")
    child.expect_exact("changed meanwhile")
    child.expect_exact("mud")
    child.sendline("exit")
    assert finished(child) == 0
    assert "get weather" in (ulm.folder / "state/nap/history").read_text()


def test_the_shell_takes_a_script(ulm):
    ran = ulm.run("shell", f"# a comment\nnap {AVOID} --dice 1\nget forces.danube.at\nget 'oops\n")
    assert (ran.status, ran.out.splitlines()[-1]) == (2, "tyrol")


def test_colour_follows_the_terminals_own_theme_and_no_color(terminal):
    codes = {}
    for no_color in ("", "1"):
        child = terminal(f"nap {AVOID} --dice 2 -n", NO_COLOR=no_color)
        assert finished(child) == 0
        codes[no_color] = {
            n for found in re.findall(r"\x1b\[([\d;]*)m", child.before) for n in found.split(";")
        }
    # Never black, white, yellow or a background, each of which vanishes on some theme.
    assert {"31", "32"} <= codes[""] <= {"0", "1", "31", "32", "35", "36"}
    assert codes["1"] <= {"0", "1"}


@pytest.mark.parametrize("columns", [60, 120])
@pytest.mark.parametrize(
    "command",
    [
        "",
        "campaign",
        "initiative grande danube --why",
        "odds 3d6",
        "land battle swabia --seed 1",
        "initiative -h",
    ],
)
def test_output_fits(ulm, monkeypatch, columns, command):
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = [line for line in ulm(command).splitlines() if not line.startswith("  nap ")]
    assert max(map(len, lines)) <= columns
    assert not any("\x1b" in line or line.endswith(" ") for line in lines)


def test_the_overview_fits_one_screen(nap):
    assert nap("") == nap("--help")
    assert len(nap("").splitlines()) <= 23


def test_an_ascii_locale_gets_ascii(ulm):
    script = f"nap {AVOID} --dice 2; nap status; nap odds 2d6; nap avoid-battle reserve grande 2>&1"
    env = environment() | {"LC_ALL": "C"}
    printed = subprocess.run(["bash", "-c", script], env=env, capture_output=True).stdout
    assert printed.isascii()
    assert b"Grande Armee in Swabia\n" in printed
    assert b"-4      Napoleon, command 12 / 3" in printed


def test_a_closed_pipe_loses_nothing(ulm):
    reading, writing = os.pipe()
    os.close(reading)
    command = ["nap", *AVOID.split(), "--dice", "2"]
    done = subprocess.run(
        command, env=environment(), stdin=subprocess.DEVNULL, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert done.stderr == b""
    assert (ulm.get("battles.swabia.defender"), len(ulm.json("log"))) == ("danube", 1)


def test_twenty_commands_at_once_each_take_effect_once(ulm):
    commands = [
        ["nap", "add", "unit", "reserve", "militia", f"name=n{n}", "--json"] for n in range(20)
    ]
    children = [
        subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) for command in commands
    ]
    entries = [json.loads(child.communicate()[0])["entry"] for child in children]
    assert sorted(entries) == list(range(1, 21))
    assert {unit.get("name") for unit in ulm.get("forces.reserve.units")[1:]} == {
        f"n{n}" for n in range(20)
    }


def test_json_needs_no_heavy_library_and_no_other_ruleset(ulm):
    env = environment() | {"PYTHONPROFILEIMPORTTIME": "1"}
    command = ["nap", *AVOID.split(), "--json", "--seed", "1"]
    imported = subprocess.run(
        command, env=env, capture_output=True, encoding="utf-8", check=True
    ).stderr
    assert "nap_cli.games.campaign.state.game" in imported
    unwanted = (
        r"\b(rich|pydantic|shapely|prompt_toolkit|dask|rules\.(land|naval|corps|battalion))\b"
    )
    assert not re.search(unwanted, imported)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("nap avoid-b", ["avoid-battle"]),
        ("nap economy col", ["colonial-trade"]),
        ("nap odds campaign init", ["initiative"]),
        ("nap avoid-battle danube Gr", ["grande-armee"]),
        ("nap avoid-battle --terr", ["--terrain"]),
        ("nap avoid-battle --terrain m", ["mountains"]),
        ("nap production --capitals paris,l", ["paris,london"]),
        ("nap odds avoid-battle --by res", ["result"]),
        ("nap set nations.spain.trea", ["nations.spain.treasury"]),
        ("nap remove force 'ba", ["bavarians"]),
        ("nap new ul", ["ulm-1805"]),
        ("nap status -g game.y", ["game.yaml"]),
        ("nap -g nowhere.yaml avoid-battle d", []),
    ],
)
def test_completion(ulm, line, offered):
    assert [
        offer.split("\t")[0] for offer in ulm(["completion", "--line", line]).splitlines()
    ] == offered


@pytest.mark.parametrize(
    ("shell", "setup"),
    [
        ("bash --norc", 'eval "$(nap completion bash)"'),
        ("zsh -f", 'autoload compinit; compinit -u -D; eval "$(nap completion zsh)"'),
        ("fish --no-config", "nap completion fish | source"),
    ],
)
def test_tab_works_in_each_shell(ulm, terminal, shell, setup):
    if not shutil.which(shell.split()[0]):
        pytest.skip(f"{shell} is not installed")
    child = terminal(shell, HOME=str(ulm.folder), TERM="dumb")
    child.sendline(f"{setup}; echo rea''dy")
    child.expect_exact("ready")
    child.send("nap avoid-battle danu\t")
    child.expect_exact("be")
    child.sendline("grande --dice 2")
    child.expect_exact("Saved as #1")


@pytest.mark.parametrize("side", ["--as france", "--as=france"])
def test_completion_keeps_secrets(nap, side):
    nap("new saale-1806")
    own = {key for key, corps in nap.get("corps").items() if corps["nation"] == "france"}
    offers = nap(["completion", "--line", f"nap get {side} corps."]).split()
    assert {offer.split(".")[1] for offer in offers} == own

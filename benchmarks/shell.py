"""A ruling on the Europe game, written to disk: in `nap shell`, against the one-shot command."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pexpect

from nap_cli.rulebook.catalog import shipped

PAIRS = 30
NAP = str(Path(sys.executable).with_name("nap"))
RULING = "production france --force"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(shipped("examples") / "europe-1805.yaml", Path(folder, "game.yaml"))
        env = os.environ | {"XDG_STATE_HOME": folder, "PROMPT_TOOLKIT_NO_CPR": "1", "TERM": "xterm"}
        shell = pexpect.spawn(NAP, ["shell"], cwd=folder, env=env, encoding="utf-8")
        shell.delaybeforesend = None
        shell.expect_exact("nap>")
        pairs = []
        for _ in range(PAIRS):
            start = time.perf_counter()
            subprocess.run(
                [NAP, *RULING.split()], cwd=folder, check=True, input=b"", capture_output=True
            )
            between = time.perf_counter()
            shell.sendline(RULING)
            shell.expect_exact("Saved as")
            shell.expect_exact("nap>")
            pairs.append((time.perf_counter() - between, between - start))
        shell.close()
    inside, outside = (median(times) * 1000 for times in zip(*pairs, strict=True))
    ratio = median(mine / whole for mine, whole in pairs)
    print(f"shell {inside:.0f} ms, one-shot {outside:.0f} ms: {ratio:.2f} (target: under 0.20)")

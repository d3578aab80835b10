"""A real terminal, whose process is nap itself."""

import pexpect
import pytest

from tests.support import environment, need_posix


@pytest.fixture
def terminal(ulm):
    need_posix()
    children = []

    def spawn(command, **extra):
        env = environment() | {"TERM": "xterm", "XDG_STATE_HOME": str(ulm.folder / "state")}
        env |= {"NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1", **extra}
        env = {name: value for name, value in env.items() if value}
        children.append(
            pexpect.spawn("bash", ["-c", f"exec {command}"], env=env, encoding="utf-8", timeout=60)
        )
        return children[-1]

    yield spawn
    for child in children:
        child.close(force=True)

import gc
import os
from random import Random

import pytest
from hypothesis import settings

from tests.support import Nap

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Python's default has it search everything that the tests have loaded for cycles, again and again.
gc.set_threshold(50_000, 20, 20)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ("NAP_GAME", "NAP_HOUSE_RULES", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NAP_DEBUG", "1")
    # Commands that give no seed must not make a run of the tests a matter of luck.
    monkeypatch.setattr("nap_cli.engine.dice_source._SYSTEM", Random(1805).random)
    # Only a power cut could tell the difference. The store's tests watch the order of the syncs.
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def nap(tmp_path, monkeypatch):
    """The command line, in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Nap(tmp_path)


@pytest.fixture
def ulm(nap):
    nap("new ulm-1805")
    return nap

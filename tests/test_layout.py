"""The package has the shape that docs/architecture.md describes."""

from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from nap_cli.engine.ruleset import Lazy
from nap_cli.games import base_of, blank_game, game_type, manifest
from nap_cli.rulebook.catalog import ruleset_names
from tests.support import ROOT

MODULES = sorted((ROOT / "nap_cli").rglob("*.py"))


def test_every_module_ruleset_and_example_is_shipped():
    shipped = {Path(file.path) for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    data = [*(ROOT / "rulesets").glob("*.yaml"), *(ROOT / "examples").glob("*.yaml")]
    assert {*MODULES, *data, *(ROOT / "nap_cli").rglob("blank.yaml")} <= shipped


def test_no_folder_has_more_than_24_modules():
    folders = {module.parent for module in MODULES}
    sizes = {folder: len(list(folder.glob("[!_]*.py"))) for folder in folders}
    assert {folder: size for folder, size in sizes.items() if size > 24} == {}


@pytest.mark.parametrize("name", ruleset_names())
def test_all_that_a_manifest_declares_is_there(name):
    declared = manifest(name)
    assert declared.name == name
    assert bool(declared.state) != bool(declared.extends)
    assert all(part.value for part in declared if isinstance(part, Lazy))
    assert game_type(name) is manifest(base_of(name)).state.value
    assert "rules:" in blank_game(name)

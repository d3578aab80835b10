from importlib.resources import files

from nap_cli.plugin import check_conformance


def test_random_games_keep_to_the_protocol():
    check_conformance(files("nap_outposts").joinpath("blank.yaml").read_text(encoding="utf-8"))

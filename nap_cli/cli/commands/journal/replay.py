import gc

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.session.replay import replay


def command(game: options.GameFile = None, as_json: options.AsJson = False) -> int:
    """Rule the whole journal again, and name each ruling that differs.

    It writes nothing, and exits with 1 if any differs.
    """
    gc.enable()
    replayed = replay(options.open_session(game))
    report(replayed, as_json, renderer("game", "show_replay"))
    return int(bool(replayed["differences"]))

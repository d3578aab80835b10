import gc
from typing import Annotated

from typer import Option

from nap_cli.analysis.advice import advice_for
from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.gamefile.led import position_of
from nap_cli.session.play.orders import asker


def command(
    game: options.GameFile = None,
    effort: Annotated[
        int | None,
        Option("--effort", metavar="N", help="Playouts for the search; more narrows the chances."),
    ] = None,
    to_the_end: Annotated[
        bool, Option("--to-the-end", help="Rank by whole games too, which is slower.")
    ] = False,
    seed: options.Seed = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Weigh the best few orders, each with its chance of winning.

    It changes nothing, and under fog it knows only what the deciding side knows.

    $ nap new waterloo-1815 -g w.yaml
    $ nap advise -g w.yaml --effort 20
    """
    gc.enable()
    current = options.open_session(game).game()
    position = position_of(current, current.rules.overlaid(options.overlay(house_rules)))
    advice = advice_for(position, asker(current, side), effort, seed, to_the_end)
    report(advice, as_json, renderer("advice", "show_advice"))

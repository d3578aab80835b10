import gc
from typing import Annotated

from typer import Option

from nap_cli.analysis.exact_odds import odds_of
from nap_cli.cli import analysis_options
from nap_cli.cli.analysis_options import Study, command_for, of_dice, of_procedure, of_table

shielded = analysis_options.shielded


def _odds(study: Study, seed: Annotated[int | None, Option("--seed", hidden=True)] = None) -> None:
    """Give the exact odds of dice, a procedure or a table.

    In place of dice, name a procedure with its names and flags, or table NAME. Those also take
    --by, and a procedure takes --compare. --vary tries each value of a fact, of a rule's number, or
    of a {name} in the dice. Odds never change a game.

    $ nap odds 4d6kh3
    $ nap odds "{n}d6 >= 10" --vary n=2..5
    $ nap odds avoid-battle danube grande-armee
    $ nap odds avoid-battle --vary command=1..12 --vary terrain=plains,hills,mountains --by result
    """
    if study.vary:  # a long sweep would pile up garbage
        gc.enable()
    study.print(odds_of(study.subject, study.game, study.by, study.vary, study.compare))


command = command_for(of_dice, _odds, _odds.__doc__)
for_procedure = command_for(of_procedure, _odds)
for_table = command_for(
    of_table, _odds, "Give the exact odds of each result on a chart of your own."
)

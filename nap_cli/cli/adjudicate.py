"""The command behind every procedure."""

import sys
from functools import partial
from typing import Annotated

from typer import Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report, report_change
from nap_cli.cli.prompts import Prompter
from nap_cli.engine.names import by_flag
from nap_cli.engine.questions import Question
from nap_cli.records.dump import Json
from nap_cli.rulings.request import Request
from nap_cli.session.run_request import run_request
from nap_cli.text.matching import find

_STOP = "stop"


def for_procedure(
    request: Request,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    dice: options.Dice = None,
    cards: options.Cards = None,
    seed: options.Seed = None,
    reroll: options.Reroll = False,
    modifier: options.Modifiers = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    auto: Annotated[bool, Option("--auto", help="Leave the choices to doctrine.")] = False,
    force: options.Force = False,
    write: Annotated[
        bool, Option("--write", help="Save though a flag contradicts the game.")
    ] = False,
    note: options.Note = None,
    why: options.Why = False,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    converses = options.can_prompt() and not as_json
    prompts = converses or options.asks_for(dice, cards)
    session = options.open_session(game, no_game, Prompter(side) if prompts else None)
    request = request._replace(
        dice=options.typed_dice(dice),
        cards=options.typed_draws(cards),
        seed=seed,
        modifiers=modifier or (),
        house_rules=options.overlay(house_rules),
        side=side,
        note=note,
        why=why,
        dry_run=dry_run,
        auto=auto or (prompts and not converses),
        force=force,
        write=write,
        reroll=reroll,
    )
    while True:
        ruling = session.act(partial(run_request, request), save=not dry_run)
        show = ("play", "show_play") if "rulings" in ruling else ("ruling", "show_ruling")
        report_change(session, ruling, as_json, renderer(*show))
        waiting = ruling.get("waiting")
        if not waiting or as_json:
            return
        if not (session.prompt and converses and ruling["saved"]):
            file = sys.stdout if session.piped is None else sys.stderr
            report(waiting, False, renderer("ruling", "show_waiting"), file)
            return
        answer = _next_choice(waiting)
        if answer == _STOP:
            print("Stopped. The same command takes it up again.", file=sys.stderr)
            return
        request = _continued(request, waiting["choice"], answer)


def _next_choice(waiting: Json) -> str:
    labels = {option["id"]: option["label"] for option in waiting["options"]}
    labels[_STOP] = "Stop here; all so far is saved"
    check = partial(find, names=labels, what="the choices")
    return check(
        Prompter()(Question(waiting["question"], check, labels, waiting["doctrine"]), "", [])
    )


def _continued(request: Request, choice: str, answer: str) -> Request:
    """Each answer is a ruling of its own, so that a long battle is saved and undone by steps."""
    names = {field.key for field in by_flag(request.procedure)}
    choices = {key: words for key, words in request.choices.items() if key in names}
    return request._replace(
        choices=choices | {choice: [answer]},
        dice=None if request.dice is None else (),
        cards=None if request.cards is None else (),
        seed=None if request.seed is None else request.seed + 1,
        note=None,
    )

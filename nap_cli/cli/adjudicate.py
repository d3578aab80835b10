"""The command behind every procedure."""

import sys
from functools import partial
from typing import Annotated

from typer import Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report, report_change
from nap_cli.cli.prompts import Prompter
from nap_cli.engine.modifiers import with_applied
from nap_cli.rulings.request import Request
from nap_cli.session.run_request import run_request


def for_procedure(
    request: Request,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    dice: options.Dice = None,
    cards: options.Cards = None,
    seed: options.Seed = None,
    reroll: options.Reroll = False,
    modifier: options.Modifiers = None,
    apply: options.Apply = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    auto: Annotated[bool, Option("--auto", help="Leave the choices to doctrine.")] = False,
    force: options.Force = False,
    write: Annotated[
        bool, Option("--write", help="Save though a flag contradicts the game.")
    ] = False,
    note: options.Note = None,
    why: options.Why = False,
    stand_ins: options.StandIns = False,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    converses = options.can_prompt() and not as_json
    prompts = converses or options.asks_for(dice, cards)
    session = options.open_session(game, no_game, Prompter() if prompts else None)
    request = request._replace(
        dice=options.typed_dice(dice),
        cards=options.typed_draws(cards),
        seed=seed,
        modifiers=with_applied(modifier, apply),
        house_rules=options.overlay(house_rules),
        side=side,
        note=note,
        why=why,
        dry_run=dry_run,
        auto=auto or (prompts and not converses),
        force=force,
        write=write,
        reroll=reroll,
        chances=not as_json,
    )
    ruling = session.act(partial(run_request, request), save=not dry_run)
    waiting = None if as_json else ruling.get("waiting")
    if waiting and session.prompt and converses and ruling["saved"]:
        from nap_cli.cli.table.long_ruling import LongRuling

        LongRuling(session, request).run(ruling)
        return
    if "rulings" in ruling and not (stand_ins or as_json):
        from nap_cli.session.play.stand_ins import named_once

        ruling = named_once(session, ruling)
    show = ("play", "show_play") if "rulings" in ruling else ("ruling", "show_ruling")
    report_change(session, ruling, as_json, renderer(*show))
    if waiting:
        file = sys.stdout if session.piped is None else sys.stderr
        report(waiting, False, renderer("ruling", "show_waiting"), file)

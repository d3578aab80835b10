import gc
import sys
from functools import partial
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import print_text, renderer, report_change
from nap_cli.cli.prompts import Prompter
from nap_cli.documents.read.text import decode, home_path, read_stream, read_text
from nap_cli.errors import UsageError
from nap_cli.rulings.request import Request
from nap_cli.session.log import notices
from nap_cli.session.play.stand_ins import all_so_far, named_once
from nap_cli.session.run_request import run_request


def command(
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="ORDER", help="An order, or its number in nap orders. Put ; between several."
        ),
    ] = None,
    seat: options.Seats = None,
    sheet: Annotated[
        str | None,
        Option("--orders", metavar="FILE", help="Hand in a seat's order sheet; - reads stdin."),
    ] = None,
    encoding: options.Encoding = None,
    game: options.GameFile = None,
    dice: options.Dice = None,
    cards: options.Cards = None,
    seed: options.Seed = None,
    reroll: options.Reroll = False,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    auto: Annotated[bool, Option("--auto", help="Leave this decision to doctrine.")] = False,
    note: options.Note = None,
    why: options.Why = False,
    stand_ins: options.StandIns = False,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> int:
    """Lead the game: give an order, and let the machine's seats answer.

    On a terminal, with no order, it asks until the game ends or you quit. From then on the game
    takes only legal orders, in turn.

    $ nap new waterloo-1815 -g w.yaml
    $ nap play -g w.yaml --seat allies=doctrine "reille to charleroi"
    """
    gc.enable()
    request = Request(
        order=" ".join(words) if words else None,
        seats=seat or (),
        sheet=None if sheet is None else _text_of(sheet, encoding, game),
        dice=options.typed_dice(dice),
        cards=options.typed_draws(cards),
        seed=seed,
        house_rules=options.overlay(house_rules),
        side=side,
        note=note,
        why=why,
        dry_run=dry_run,
        auto=auto,
        reroll=reroll,
        chances=not as_json,
        command=command_line.get(),
    )
    on_terminal = options.can_prompt() and not as_json
    prompts = on_terminal or options.asks_for(dice, cards)
    session = options.open_session(game, prompt=Prompter() if prompts else None)
    if on_terminal and not (words or auto or dry_run or sheet is not None):
        from nap_cli.cli.table.conversation import Conversation

        Conversation(session, request, all_stand_ins=stand_ins).run()
        return 0
    played = session.act(partial(run_request, request), save=not dry_run)
    told = notices(session, played["seat"]) if played["orders"] else []
    played["warnings"] += told
    if stand_ins and not played["rulings"] and session.path:
        played["stand_ins_so_far"] = all_so_far(session, side)
    elif not (stand_ins or as_json):
        played = named_once(session, played)
    report_change(session, played, as_json, renderer("play", "show_play"))
    if stopped := played.get("error"):
        print_text(*stopped["message"].split("\n"), file=sys.stderr)
    return int(bool(stopped))


def _text_of(sheet: str, encoding: str | None, game: str | None) -> str:
    if sheet != "-":
        return read_text(home_path(sheet), encoding)
    if options.game_path(game) == "-":
        raise UsageError("With -g -, give the sheet in a file.")
    return decode(read_stream(sys.stdin.buffer, "stdin"), "stdin", encoding)[0]

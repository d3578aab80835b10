"""One power's action in a campaign, and whose action comes next."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.cardless.deeds import PASS, VERBS, Deed
from nap_cli.games.cardless.parse_deeds import deeds_in
from nap_cli.games.cardless.state import CardlessGame, Phase, PowerId
from nap_cli.games.common.state_updates import name_in, with_entry, with_pieces
from nap_cli.records.annotations import Between
from nap_cli.text.english import counted

AFTER: dict[Phase, Phase] = {"spring": "summer", "summer": "autumn", "autumn": "winter"}


@frozen
class Names:
    power: Annotated[PowerId, "the power that acts"]
    deeds: Annotated[tuple[str, ...], "; ".join(verb.usage for verb in VERBS.values())]


@frozen
class Outcome:
    passed: bool
    battles: tuple[str, ...]  # the provinces where one now starts
    next: str | None  # the power to act
    phase: Phase


@frozen
class Rules:
    RULE: ClassVar[str] = "cardless.act"
    deeds: Annotated[int, Between(1, 99)]


def change(
    scene: Scene[CardlessGame, Names], facts: NoFacts, referee: Referee
) -> tuple[Outcome, CardlessGame]:
    game, power, rules = scene.game, scene.names.power, scene.rules[Rules]
    name, deeds = name_in(game.powers, power), deeds_in(scene.names.deeds, game)
    passed = all(verb == PASS for verb, _ in deeds)
    title = "{} passes in {} {}" if passed else "{} acts in {} {}"
    referee.title(title, name, game.phase, game.year)
    referee.refuse(*_faults(game, power, len(deeds), rules))
    for verb, words in deeds:
        game = VERBS[verb].do(Deed(game, power, words, referee))
    game = _without_lapsed_battles(game, referee)

    following = game.order[(game.order.index(power) + 1) % len(game.order)]
    game = evolve(game, to_act=following, passes=game.passes + 1 if passed else 0)
    if game.passes >= len(game.order):
        game = _next_season(game)
        referee.say("All have passed in a row. All forces are ready, and {} begins.", game.phase)
    else:
        news = [f"Battle starts in {name_in(game.provinces, place)}." for place in game.declared]
        referee.say("{}", " ".join([*news, f"{name_in(game.powers, following)} acts next."]))
    acting = game.acting if game.phase in AFTER else None
    return Outcome(passed, tuple(game.declared), acting, game.phase), game


def _faults(game: CardlessGame, power: str, deeds: int, rules: Rules) -> list[str]:
    faults = [
        f"The battle declared in {name_in(game.provinces, place)} comes first."
        for place in game.declared
    ]
    if game.phase not in AFTER:
        faults.append(f"Powers act in spring, summer and autumn, and the phase is {game.phase}.")
    elif power != game.acting:
        faults.append(f"By the turn track {name_in(game.powers, game.acting)} acts now.")
    if deeds > rules.deeds:
        faults.append(f"An action is at most {counted(rules.deeds, 'deed')}, not {deeds}.")
    return faults


def _without_lapsed_battles(game: CardlessGame, referee: Referee) -> CardlessGame:
    for place in game.lapsed_battles():
        referee.say("A side has left {}: no battle.", name_in(game.provinces, place))
        game = evolve(game, declared=with_entry(game.declared, place, None))
    return game


def _next_season(game: CardlessGame) -> CardlessGame:
    return evolve(
        with_pieces(game, game.pieces, spent=False),
        phase=AFTER.get(game.phase, game.phase),
        to_act=game.order[0],
        passes=0,
        upkeep_paid=(),
    )


PROCEDURE = GameProcedure(Rules.RULE, rules=Rules, change=change, headline="next")

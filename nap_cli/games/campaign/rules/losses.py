"""Pieces that leave the field or the game, and what Napoleon's loss means."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.state.armies import eliminated, has_napoleon, out_of_battle, with_losses
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import end_game, with_nation
from nap_cli.games.campaign.state.pieces import General, Percent
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import Between, Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.napoleon"
    penalty: Count


@frozen
class GeneralRiskRules:
    RULE: ClassVar[str] = "land.general-risk"
    each_round: Percent
    each_battle_loss: Percent
    each_pursuit_loss: Percent
    orderly_divisor: Annotated[int, Between(1, 100)]
    replacement_die: Annotated[int, Between(2, 12)]


def napoleon_falls(game: Campaign, rules: Rulebook) -> Campaign:
    return end_game(game, "Napoleon has fallen", "france", rules[Rules].penalty)


def takes_last_general(game: Campaign, key: str, generals: int) -> bool:
    """Whether losing so many of this force's generals leaves a playing nation with none."""
    nation = game.forces[key].nation
    serving = sum(len(f.generals or ()) for f in game.forces.values() if f.nation == nation)
    playing = nation_of(game, nation).controlled and not has_napoleon(game.forces[key])
    return playing and generals == serving > 0


def reduced(
    game: Campaign, key: str, units: Sequence[int], generals: Sequence[int], referee: Referee
) -> Campaign:
    """The game after a force's losses. A playing nation's last general is replaced on the spot."""
    force = game.forces[key]
    if takes_last_general(game, key, len(generals)):
        staff = (*(force.generals or ()), successor(game, force.nation, referee))
        game = evolve(game, forces=with_fields(game.forces, key, generals=staff))
    after = with_losses(game, key, units, generals)
    survives = key in after.forces and has_napoleon(after.forces[key])
    return napoleon_falls(after, referee.rules) if has_napoleon(force) and not survives else after


def destroyed(game: Campaign, key: str, rules: Rulebook) -> Campaign:
    """The game without a force. A successor has no place to take until the turn ends."""
    force, after = game.forces[key], eliminated(game, key)
    if takes_last_general(game, key, len(force.generals or ())):
        return with_nation(after, force.nation, general_due=True)
    return napoleon_falls(after, rules) if has_napoleon(force) else after


def successor(game: Campaign, nation: str, referee: Referee) -> General:
    die, name = d(referee.rules[GeneralRiskRules].replacement_die), name_in(game.nations, nation)
    command = referee.roll(die, 1, "The command of {}'s new general", name)
    referee.say("{} lost its last general, and gets one of command {}.", name, command)
    return General(command=command)


def withdrawn(game: Campaign, key: str, to: str | None) -> Campaign:
    forces = with_fields(game.forces, key, at=to, from_=game.forces[key].at, attacking=False)
    return evolve(out_of_battle(game, key), forces=forces)

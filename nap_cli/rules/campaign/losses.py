"""Pieces that leave the field or the game, and what Napoleon's loss means."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import evolve, frozen

from nap_cli.engine.rulebook import Rulebook
from nap_cli.engine.shapes import Count
from nap_cli.game.campaign.armies import eliminated, has_napoleon, out_of_battle, with_losses
from nap_cli.game.campaign.nations import ended
from nap_cli.game.campaign.state import Campaign
from nap_cli.game.entries import with_fields


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.napoleon"
    penalty: Count


def napoleon_falls(game: Campaign, rules: Rulebook) -> Campaign:
    return ended(game, "Napoleon has fallen", "france", rules[Rules].penalty)


def reduced(
    game: Campaign, key: str, units: Sequence[int], generals: Sequence[int], rules: Rulebook
) -> Campaign:
    after = with_losses(game, key, units, generals)
    survives = key in after.forces and has_napoleon(after.forces[key])
    falls = has_napoleon(game.forces[key]) and not survives
    return napoleon_falls(after, rules) if falls else after


def destroyed(game: Campaign, key: str, rules: Rulebook) -> Campaign:
    after = eliminated(game, key)
    return napoleon_falls(after, rules) if has_napoleon(game.forces[key]) else after


def withdrawn(game: Campaign, key: str, to: str | None) -> Campaign:
    forces = with_fields(game.forces, key, at=to, from_=game.forces[key].at, attacking=False)
    return evolve(out_of_battle(game, key), forces=forces)

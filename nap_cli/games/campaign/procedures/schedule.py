"""The events that a scenario has scheduled for this turn."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from attrs import evolve, frozen

from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.procedures import alliances, reorganise, treaties
from nap_cli.games.campaign.rules.add_pieces import free_id
from nap_cli.games.campaign.rules.calendar import events_due
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.graces import PeaceRules, graces_in_force
from nap_cli.games.campaign.rules.homecoming import all_home, nearest_free_region
from nap_cli.games.campaign.rules.meeting import in_place
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import (
    are_friends,
    is_major,
    members,
    nation_of,
    other_side,
    side_of,
    wars_of,
)
from nap_cli.games.campaign.state.events import Event
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import region_of
from nap_cli.games.campaign.state.nations import while_playing
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.campaign.state.sea_map import with_fleet
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.matching import slug

Piece = TypeVar("Piece", Force, Fleet)


@frozen
class Outcome:
    events: int


def change(scene: Scene[Campaign, None], _: NoFacts, referee: Referee) -> tuple[Outcome, Campaign]:
    game, due = scene.game, events_due(scene.game)
    referee.title("The events of {}", game.date or "this turn")
    if not due:
        raise Refusal("No scheduled event is due.")
    schedule = list(game.schedule)
    for event in due:
        if event.text:
            referee.say("{}", event.text)
        game = _wars(_sides(game, event, referee), event, referee)
        left, game = _arrivals(game, event, referee)
        game = _cards_and_upgrades(game, event, referee)
        schedule[schedule.index(event)] = left
    return Outcome(len(due)), apply_consequences(scene, evolve(game, schedule=tuple(schedule)))


def _has_surrendered(game: Campaign, nation: str, referee: Referee) -> bool:
    """Whether it has surrendered lately, or for good, so that history passes it by."""
    entry = nation_of(game, nation)
    is_resting = entry.graces and graces_in_force(
        game, nation, referee.rules[PeaceRules].grace_months
    )
    if entry.eliminated or (is_resting and not entry.side):
        referee.say("{} has surrendered, and takes no part.", name_in(game.nations, nation))
        return True
    return False


def _sides(game: Campaign, event: Event, referee: Referee) -> Campaign:
    for nation, typed in event.sides.items():
        if not _has_surrendered(game, nation, referee):
            game = _with_new_side(
                game, nation, None if slug(typed) == "none" else slug(typed), referee
            )
    return game


def _with_new_side(game: Campaign, nation: str, side: str | None, referee: Referee) -> Campaign:
    """A nation that leaves a side leaves its wars too, and each one's pieces go home."""
    if side_of(game, nation) not in (None, side) or set(wars_of(game, nation)) & set(
        members(game, side)
    ):
        game = all_home(alliances.out_of_the_war(game, nation, referee), nation, referee)
    if side is None:
        return game
    game = alliances.joined(game, nation, side, referee)
    return game if is_major(game, nation) else alliances.sharing_wars(game, nation)


def _wars(game: Campaign, event: Event, referee: Referee) -> Campaign:
    for nation, target in ((key, one) for key, many in event.wars.items() for one in many):
        if are_friends(game, nation, target) or any(
            _has_surrendered(game, key, referee) for key in (nation, target)
        ):
            continue
        for one, other in (nation, target), (target, nation):
            if not side_of(game, one) and (side := other_side(game, other)):
                game = _with_new_side(game, one, side, referee)
        game = alliances.at_war_with(game, nation, target, referee)
    return game


def _arrivals(game: Campaign, event: Event, referee: Referee) -> tuple[Event, Campaign]:
    """The event as done, or else with the pieces that must wait a turn; and the game."""
    forces, fleets = dict[str, Force](), dict[str, Fleet]()
    for key in event.forces:
        if placed := _placed(game, key, event.forces, forces, referee):
            game = with_force(game, free_id(game.forces, key), placed)
    for key in event.fleets:
        if berthed := _placed(game, key, event.fleets, fleets, referee):
            game = with_fleet(game, free_id(game.fleets, key), berthed)
    if not (game.date and (forces or fleets)):
        return evolve(event, done=True), game
    return Event(game.date.plus(1), forces=forces, fleets=fleets, own=event.own), game


def _placed(
    game: Campaign, key: str, due: Mapping[str, Piece], waiting: dict[str, Piece], referee: Referee
) -> Piece | None:
    """The piece where it arrives. One that has nowhere to arrive is added to `waiting`."""
    piece, name = due[key], name_in(due, key)
    if _has_surrendered(game, piece.nation, referee):
        return None
    if piece.at and _is_closed(game, piece.nation, piece.at):
        at = nearest_free_region(game, piece.nation, piece.at, needs_port=isinstance(piece, Fleet))
        if at is None:
            referee.say("{} has nowhere to arrive, and waits.", name)
            waiting[key] = piece
            return None
        referee.say("{} is not in its side's hands.", name_in(game.regions, piece.at))
        piece = evolve(piece, at=at)
    if isinstance(piece, Fleet):
        referee.say("{} is ready for sea{}.", name, in_place(game, piece.at))
    else:
        referee.say("{} arrives{}.", name, in_place(game, piece.at))
    return piece


def _is_closed(game: Campaign, nation: str, place: str) -> bool:
    """Whether a region is neutral land, or is held by the enemy."""
    region = region_of(game, place)
    return bool(region and region.owner) and not are_friends(game, nation, holder(game, place))


def _cards_and_upgrades(game: Campaign, event: Event, referee: Referee) -> Campaign:
    """A card that is held already, or an upgrade with no unit to take it, is passed over."""
    for nation, cards in event.cards.items():
        for card in cards:
            with suppress(Refusal):
                _, game = perform(referee, treaties.CARD, game, treaties.CardNames(nation, card))
    for key, upgrade in event.upgrades.items():
        if key in game.forces:
            with suppress(Refusal):
                names = reorganise.UpgradeNames(key, upgrade)
                _, game = perform(referee, reorganise.UPGRADE, game, names)
    return game


PROCEDURE = GameProcedure("campaign.schedule", change=change, gather=while_playing)

"""The events that a scenario has scheduled for this turn."""

from contextlib import suppress

from attrs import evolve, frozen

from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.procedures import alliances, reorganise, treaties
from nap_cli.games.campaign.rules.add_pieces import free_id, unused_id
from nap_cli.games.campaign.rules.calendar import events_due
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.graces import PeaceRules, graces_in_force
from nap_cli.games.campaign.rules.homecoming import all_home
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
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import while_playing
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.text.matching import slug


@frozen
class Outcome:
    events: int


def change(scene: Scene[Campaign, None], _: NoFacts, referee: Referee) -> tuple[Outcome, Campaign]:
    game, due = scene.game, events_due(scene.game)
    referee.title("The events of {}", game.date or "this turn")
    if not due:
        raise Refusal("No scheduled event is due.")
    for event in due:
        if event.text:
            referee.say("{}", event.text)
        for happen in (_sides, _wars, _arrivals, _gifts):
            game = happen(game, event, referee)
    schedule = tuple(evolve(one, done=True) if one in due else one for one in game.schedule)
    return Outcome(len(due)), apply_consequences(scene, evolve(game, schedule=schedule))


def _is_out(game: Campaign, nation: str, referee: Referee) -> bool:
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
        if not _is_out(game, nation, referee):
            game = _turned(game, nation, None if slug(typed) == "none" else slug(typed), referee)
    return game


def _turned(game: Campaign, nation: str, side: str | None, referee: Referee) -> Campaign:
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
            _is_out(game, key, referee) for key in (nation, target)
        ):
            continue
        for one, other in (nation, target), (target, nation):
            if not side_of(game, one) and (side := other_side(game, other)):
                game = _turned(game, one, side, referee)
        game = alliances.at_war_with(game, nation, target, referee)
    return game


def _arrivals(game: Campaign, event: Event, referee: Referee) -> Campaign:
    for key, force in event.forces.items():
        if not _is_out(game, force.nation, referee):
            where = f" in {name_in(game.regions, force.at)}" if force.at else ""
            referee.say("{} arrives{}.", name_in(event.forces, key), where)
            game = with_force(game, free_id(game, key), force)
    for key, fleet in event.fleets.items():
        if not _is_out(game, fleet.nation, referee):
            referee.say("{} is ready for sea.", name_in(event.fleets, key))
            game = evolve(game, fleets=with_entry(game.fleets, unused_id(game, key), fleet))
    return game


def _gifts(game: Campaign, event: Event, referee: Referee) -> Campaign:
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

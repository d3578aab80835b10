"""How a nation joins a side, leaves one, or shares in its wars."""

from collections.abc import Iterable

from nap_cli.engine.execute import perform
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.economy.procedures import control
from nap_cli.games.campaign.procedures import treaties
from nap_cli.games.campaign.state.diplomacy import (
    are_friends,
    at_war,
    is_major,
    members,
    nation_of,
    player_of,
    side_of,
    wars_of,
    with_its_minors,
)
from nap_cli.games.campaign.state.game import PARTISANS, Campaign
from nap_cli.games.campaign.state.nations import with_nation, with_side


def joined(game: Campaign, nation: str, side: str | None, referee: Referee) -> Campaign:
    """The game once a nation is on a side. A major nation gets a player, and may spend."""
    if side and side_of(game, nation) != side:
        _, game = perform(referee, treaties.ALLY, game, treaties.AllyNames(nation, side))
    if is_major(game, nation) and not nation_of(game, nation).controlled:
        _, game = perform(referee, control.PROCEDURE, game, control.Names(nation))
    return game


def with_wars(game: Campaign, nation: str, others: Iterable[str]) -> Campaign:
    """The game once a minor nation is at war with these too, without a declaration."""
    foes = tuple(
        key
        for key in dict.fromkeys(others)
        if not (at_war(game, nation, key) or are_friends(game, nation, key))
        if {nation, key} != {"spain", PARTISANS}
    )
    wars = (*(nation_of(game, nation).at_war or ()), *foes)
    return with_nation(game, nation, at_war=wars) if foes else game


def sharing_wars(game: Campaign, minor: str) -> Campaign:
    """The game once a minor nation is at war with every enemy of its side."""
    friends = members(game, side_of(game, minor))
    return with_wars(game, minor, [enemy for key in friends for enemy in wars_of(game, key)])


def at_war_with(game: Campaign, nation: str, target: str, referee: Referee) -> Campaign:
    """The game once two nations are at war, and the minor nations of their sides with them."""
    own, theirs = with_its_minors(game, nation), with_its_minors(game, target)
    for minor in own[1:]:
        game = with_wars(game, minor, theirs)
    for minor in theirs[1:]:
        game = with_wars(game, minor, own)
    if at_war(game, nation, target):
        return game
    return perform(referee, treaties.WAR, game, treaties.Parties(nation, (target,)))[1]


def at_peace_with(game: Campaign, nation: str, others: Iterable[str], referee: Referee) -> Campaign:
    """The game once these wars are over, with those that minor nations fought only for them."""
    if ended := tuple(key for key in others if at_war(game, nation, key)):
        _, game = perform(referee, treaties.PEACE, game, treaties.Parties(nation, ended))
    for minor in [key for key in game.nations if not is_major(game, key)]:
        if idle := tuple(
            key for key in wars_of(game, minor) if not _majors_still_at_war(game, minor, key)
        ):
            with referee.folded():
                _, game = perform(referee, treaties.PEACE, game, treaties.Parties(minor, idle))
    return game


def _majors_still_at_war(game: Campaign, minor: str, enemy: str) -> bool:
    """Whether a major nation is still in this war. A side with none fights on, as partisans do."""
    if PARTISANS in (minor, enemy):
        return True

    def majors(nation: str) -> list[str]:
        return [key for key in members(game, side_of(game, nation)) if is_major(game, key)]

    own, theirs = majors(minor), [enemy] if is_major(game, enemy) else majors(enemy)
    return not (own and theirs) or any(at_war(game, one, other) for one in own for other in theirs)


def out_of_the_war(game: Campaign, nation: str, referee: Referee) -> Campaign:
    """The game once a beaten nation has left its wars and its side. Only a seat keeps a player."""
    plays_on = player_of(game, nation) is not None
    game = with_nation(with_side(game, nation, None), nation, controlled=plays_on, taken_over=False)
    return at_peace_with(game, nation, wars_of(game, nation), referee)

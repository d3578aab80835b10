"""Who is whose friend, enemy or neutral."""

from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign, Nation
from nap_cli.text.matching import slug

_UNLISTED = Nation()


def nation_of(game: Campaign, nation: str) -> Nation:
    return game.nations.get(nation, _UNLISTED)


def tracks_wars(game: Campaign) -> bool:
    return any(nation.at_war is not None for nation in game.nations.values())


def at_war(game: Campaign, one: str, other: str) -> bool:
    first, second = nation_of(game, one), nation_of(game, other)
    return other in (first.at_war or ()) or one in (second.at_war or ())


def wars_of(game: Campaign, nation: str) -> list[str]:
    listed = nation_of(game, nation).at_war or ()
    others = dict.fromkeys([*game.nations, *listed])
    return [other for other in others if at_war(game, nation, other)]


def are_friends(game: Campaign, one: str, other: str | None) -> bool:
    if other is None or one == other:
        return one == other
    side, others_side = nation_of(game, one).side, nation_of(game, other).side
    same_side = side is not None and slug(side) == slug(others_side or "")
    return same_side and not at_war(game, one, other)


def are_enemies(game: Campaign, one: str, other: str) -> bool:
    """In a game that lists no wars, any nation that is not a friend may be fought."""
    if at_war(game, one, other):
        return True
    return not are_friends(game, one, other) and not tracks_wars(game)


def is_major(game: Campaign, nation: str) -> bool:
    return nation in MAJOR_NATIONS and not nation_of(game, nation).minor


def is_neutral_major(game: Campaign, nation: str | None, towards: str) -> bool:
    """A major nation that is neither friend nor foe of `towards`, and shares none of its wars."""
    if nation is None or not is_major(game, nation):
        return False
    if are_friends(game, towards, nation) or are_enemies(game, towards, nation):
        return False
    return not set(wars_of(game, nation)) & set(wars_of(game, towards))

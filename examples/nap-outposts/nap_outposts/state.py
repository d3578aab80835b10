"""The keys of the game's file, and its status."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from nap_cli.plugin import Count, GameType, Listing, Progress, Record, Rulebook, Status

Side = Literal["blue", "red"]


@frozen
class Post(Record):
    held_by: Side | None = None
    guards: Count = 0


@frozen
class Victory(Record):
    last_night: Count


@frozen
class Outposts:
    night: Count = 1
    active: Side = "blue"
    men: Mapping[Side, Count] = field(factory=dict)
    posts: Mapping[str, Post] = field(factory=dict)
    victory: Victory | None = None
    play: Progress | None = None


def status(game: Outposts, rules: Rulebook) -> Status:
    rows = [(key, post.held_by, post.guards) for key, post in game.posts.items()]
    men = ", ".join(f"{side} {count}" for side, count in game.men.items())
    posts = Listing("Posts", ("Post", "Held by", "Guards"), rows)
    return Status([f"Night {game.night}. Men in camp: {men}."], [posts])


GAME_TYPE = GameType(Outposts)

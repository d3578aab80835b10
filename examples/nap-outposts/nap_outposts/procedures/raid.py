"""A raid on a post."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.plugin import Between, Count, Known, Procedure, Referee, Refers, Scene, d
from nap_outposts.state import Outposts, Post

MOST_MEN = 3


@frozen
class Facts:
    men: Annotated[int, Between(1, MOST_MEN), "The raiders"] = 1
    guards: Annotated[Count, "The men in the post"] = 0


@frozen
class Outcome:
    taken: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "outposts.raid"
    needs: int


@frozen
class Names:
    post: Annotated[str, Refers("posts"), "the post that is raided"]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("A raid")
    edge = referee.tally()
    edge.add(facts.men, "Raiders")
    edge.add(-facts.guards, "Guards")
    edge.add_umpires()
    taken = referee.at_least(d(6), rules.needs, "takes the post", plus=edge)
    referee.say("The post is taken." if taken else "The raid fails, and loses a man.")
    return Outcome(taken)


def gather(scene: Scene[Outposts, Names]) -> Known:
    game, post = scene.game, scene.game.posts[scene.names.post]
    if post.held_by == game.active:
        scene.refuse("A side cannot raid its own post.")
    return {"guards": post.guards}


def apply(scene: Scene[Outposts, Names], facts: Facts, outcome: Outcome) -> Outposts:
    game, side = scene.game, scene.game.active
    if facts.men > (in_camp := game.men.get(side, 0)):
        scene.refuse(f"Only {in_camp} men are in camp.")
    men = {**game.men, side: max(0, in_camp - (facts.men if outcome.taken else 1))}
    taken = {scene.names.post: Post(side, facts.men)} if outcome.taken else {}
    return evolve(game, men=men, posts={**game.posts, **taken})


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="taken", gather=gather, apply=apply)

"""The order of play, which is all that `nap play` and its search need."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from nap_cli.plugin import (
    Advance,
    Applied,
    Decision,
    Option,
    Play,
    Rulebook,
    Standing,
    Words,
    order,
    with_progress,
)
from nap_outposts.procedures.raid import MOST_MEN
from nap_outposts.state import Outposts


class OutpostsPlay(Play[Outposts]):
    rule = "outposts.order-of-play"

    def sides(self, state: Outposts) -> Sequence[str]:
        return "blue", "red"

    def turn(self, state: Outposts) -> int:
        return state.night

    def decision(self, view: Outposts, rules: Rulebook) -> Decision:
        raids = [
            Option(f"raid {key} with {men}", order("outposts.raid", key, men=men))
            for key, post in view.posts.items()
            if post.held_by != view.active
            for men in range(1, min(MOST_MEN, view.men.get(view.active, 0)) + 1)
        ]
        wait = Option("wait", Advance(self.rule, "The picket waits", lambda state: state))
        return Decision(view.active, f"Night {view.night}: raid, or wait.", [*raids, wait])

    def after(self, state: Outposts, rules: Rulebook, applied: Applied) -> Outposts:
        if state.active == "blue":
            return evolve(state, active="red")
        if state.victory and state.night < state.victory.last_night:
            return evolve(state, active="blue", night=state.night + 1)
        result = self.won_by(state, rules, self.sides(state), "Dawn has come.")
        return with_progress(state, result=result)

    def objectives_held(self, view: Outposts) -> Mapping[str, tuple[int, str | None]]:
        return {key: (1, post.held_by) for key, post in view.posts.items()}

    def standing(self, view: Outposts, rules: Rulebook) -> Sequence[Standing]:
        return [
            Standing(side, [(1, key) for key, post in view.posts.items() if post.held_by == side])
            for side in self.sides(view)
        ]


WORDS = Words({}, battles=["outposts.raid"])
PLAY = OutpostsPlay()

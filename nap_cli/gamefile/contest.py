"""How a led game stands, in a few sentences: the turn, who leads, and what would end it."""

from collections.abc import Iterator, Sequence
from typing import Any

from nap_cli.engine.play.protocol import Play, Standing
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed


def contest_report(play: Play[Any], view: Any, rules: Rulebook, side: str) -> Json:
    """The head of a decision, with `alerts` for this side. It reads only the view."""
    turn, last = play.turn(view), play.last_turn(view)
    report: Json = {"turn": turn, "last_turn": last}
    if last is None:
        return report
    sudden = play.sudden_victories(view)
    sentences = [f"Turn {turn} of {last}.", *_lead(play, view, play.standing(view, rules))]
    sentences += [
        f"{play.side_name(view, one.side)} wins at once with {listed(one.places)}."
        for one in sudden
    ]
    sentences += play.other_sudden_victories(view)
    alerts = ["This is the last turn: as it ends, the score decides."] if turn >= last else []
    for one in sudden:
        if one.side != side and len(one.lacking) <= 1:
            name = play.side_name(view, one.side)
            alerts.append(
                f"{name} needs only {one.lacking[0]} to win as a turn ends."
                if one.lacking
                else f"{name} holds {listed(one.places)}, and so wins if the turn ends like this."
            )
    return report | {"contest": " ".join(sentences), "alerts": alerts}


def _lead(play: Play[Any], view: Any, standing: Sequence[Standing]) -> Iterator[str]:
    if len(standing) < 2:
        return
    first, second, *_ = sorted(standing, key=lambda one: -one.score)
    is_whole = all(points is not None for one in standing for points, _ in one.lines)
    doubt = "" if is_whole else ", as far as is known"
    if first.score == second.score:
        yield f"Nobody leads, at {first.score} each{doubt}."
    else:
        name = play.side_name(view, first.side)
        yield f"{name} leads, {first.score} to {second.score}{doubt}."

"""A sea battle in words: the summary of each round, the board, and the options with their odds."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from nap_cli.engine.referee.base import Referee
from nap_cli.engine.status import Listing
from nap_cli.games.campaign.naval.battle_state import Fight
from nap_cli.games.campaign.naval.doctrine import Ship
from nap_cli.games.campaign.naval.procedures import fire
from nap_cli.games.campaign.naval.procedures.fire import State
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Role
from nap_cli.text.english import counted, listed, titled

_DOES: Mapping[State, str] = {
    "heavy": "damages",
    "disabled": "disables",
    "sunk": "sinks",
    "captured": "captures",
}


class Shot(NamedTuple):
    facts: fire.Facts
    outcome: fire.Outcome


class Bulletin:
    """A line for each shot that tells, with its part's number; for every shot if players watch."""

    def __init__(self, referee: Referee, fight: Fight, is_watched: bool) -> None:
        self._referee, self._fight, self.is_watched = referee, fight, is_watched
        self._harmless: list[object] = []
        self._joined: list[str] = []
        self._headed = 0

    def _open_round(self) -> None:
        if self._headed != self._fight.round:
            self._headed = self._fight.round
            self._referee.heading("Round {}", self._headed)

    def joins_line(self, key: str) -> None:
        self._joined.append(titled(key))

    def line_formed(self, part: object) -> None:
        """`part` holds the choices of who went into the line, if there were any."""
        joined, self._joined = self._joined, []
        cited = f" [part {part}]" if part else ""
        if joined and self._fight.round > 1:
            self._open_round()
            self._referee.say("From the reserve: {}.{}", listed(joined), cited)
        elif self._referee.paused:
            self._referee.say("The lines are being drawn up.")
        elif joined and part:
            self._referee.say("The lines are drawn up.{}", cited)

    def shot(self, shot: Shot, part: object) -> None:
        if not self._referee.explaining:
            return
        self._open_round()
        (firer, target), after = shot.facts.cast, shot.outcome.target
        if after != shot.facts.target_damage:
            self._referee.say("{} {} {}. [part {}]", firer, _DOES[after], target, part)
        elif not self.is_watched:
            self._harmless.append(part)
        elif shot.outcome.hit:
            self._referee.say("{} hits {}, to no effect. [part {}]", firer, target, part)
        else:
            self._referee.say("{} misses {}. [part {}]", firer, target, part)

    def close_round(self) -> None:
        if self._harmless:
            shots, parts = counted(len(self._harmless), "shot"), ", ".join(map(str, self._harmless))
            plural = "s" if len(self._harmless) > 1 else ""
            self._referee.say("No harm from {}. [part{} {}]", shots, plural, parts)
            self._harmless = []


def board(fight: Fight, names: Mapping[Role, str], ratings: Mapping[str, int]) -> Listing:
    def line(role: Role) -> list[str]:
        return [
            f"{titled(key)} ({ratings[s.nation]}) {s.state}" + (", fired" if s.fired else "")
            for key, s in fight.line(role).items()
        ]

    pairs = zip_longest(*map(line, ROLES), fillvalue="")
    rows: list[tuple[str, ...]] = [("" if n else "Line", *pair) for n, pair in enumerate(pairs)]
    others = {
        "Reserve": [len(fight.reserve(role)) for role in ROLES],
        "Sunk": [fight.count(role, "sunk") for role in ROLES],
        "Captured": [fight.count(role, "captured") for role in ROLES],
    }
    rows += [
        (label, *(counted(n, "squadron") if n else "none" for n in counts))
        for label, counts in others.items()
        if any(counts)
    ]
    return Listing("", (f"Round {fight.round}", *(f"{names[r]} ({r})" for r in ROLES)), rows)


def _odds(
    referee: Referee, role: Role, firer: Ship, target: Ship
) -> Mapping[fire.Outcome, Fraction]:
    shot = fire.Facts(firer.rating, firer.damage, target.rating, target.damage)
    return fire.odds_of(referee.rules, shot, tuple(referee.umpires) if role == "attacker" else ())


def _percent(chance: Fraction | int) -> str:
    return f"{float(chance):.0%}"


def firer_option(referee: Referee, role: Role, key: str, firer: Ship) -> str:
    hits = sum(p for outcome, p in _odds(referee, role, firer, firer).items() if outcome.hit)
    return f"{titled(key)}, {firer.damage}: hits {_percent(hits)}"


def target_option(referee: Referee, role: Role, firer: Ship, key: str, target: Ship) -> str:
    odds = {outcome.target: p for outcome, p in _odds(referee, role, firer, target).items()}
    harms = [
        f"{does} {_percent(odds[state])}"
        for state, does in _DOES.items()
        if state in odds and state != target.damage
    ]
    fired = "has fired" if target.fired else "yet to fire"
    return f"{titled(key)}, {target.damage}, {fired}: {', '.join(harms)}"


def withdrawal_options(fight: Fight, role: Role) -> dict[str, str]:
    disabled, prizes = fight.count(role, "disabled"), fight.count(OTHER[role], "captured")
    costs = [counted(disabled, "disabled squadron")] * bool(disabled)
    costs += [counted(prizes, "prize")] * bool(prizes)
    own, enemy = len(fight.afloat(role)), len(fight.afloat(OTHER[role]))
    return {
        "fight": f"Fight on, {own} against {enemy}",
        "withdraw": f"Withdraw, giving up {listed(costs)}" if costs else "Withdraw",
    }

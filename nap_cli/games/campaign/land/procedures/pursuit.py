"""The winner's cavalry rides down a beaten army."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import floor
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.land.from_game import types_in
from nap_cli.games.campaign.land.terms import D100, LIGHT_CAVALRY, Retreat
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import UnitType, arm_of
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.records.load import read
from nap_cli.text.english import counted

Units = Annotated[int, Between(0, 200)]


@frozen
class Cavalry:
    light: Annotated[Units, "Steady light and irregular cavalry"] = 0
    other: Annotated[Units, "Its other steady cavalry"] = 0
    name: Annotated[str, CONTEXT] = ""

    @property
    def units(self) -> int:
        return self.light + self.other


@frozen
class Facts:
    retreat: Annotated[Retreat, "How the loser left the field"] = "orderly"
    pursuers: Cavalry = Cavalry()
    cover: Cavalry = Cavalry()


@frozen
class Outcome:
    hits: int
    cover_hits: int


@frozen
class Superiority:
    ratio: Fraction
    bonus: int


@frozen
class Rules:
    RULE: ClassVar[str] = "land.pursuit"
    light_hits_on: int
    other_hits_on: int
    no_cover: int
    superiority: tuple[Superiority, ...]
    rout_multiplier: Annotated[Fraction, Between(0, 10)]
    weights: Mapping[UnitType, Annotated[int, Between(1, 999)]]

    def weight_of(self, kind: UnitType) -> int:
        """A club's own type with no weight counts as the usual type of its arm."""
        return self.weights[kind if kind in self.weights else read(UnitType, arm_of(kind))]


_AFTER = {"orderly": "an orderly retreat", "rout": "a rout", "broken-lane": "a broken lane"}


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    pursuers, cover = facts.pursuers, facts.cover if facts.retreat == "orderly" else Cavalry()
    winner, loser = pursuers.name or "The winner", facts.cover.name or "the loser"
    referee.title("{} pursues {} after {}", winner, loser, _AFTER[facts.retreat])
    if not pursuers.units:
        referee.say("With no cavalry to pursue, nobody rolls.")
        return Outcome(0, 0)

    edge = referee.tally()
    if cover.units:
        odds = Fraction(pursuers.units, cover.units)
        best = max((row.bonus for row in rules.superiority if odds >= row.ratio), default=0)
        edge.add(best, "{} against a cover of {}", pursuers.units, cover.units)
    else:
        edge.add(rules.no_cover, "No cover")
    edge.add_umpires()
    bonus = edge.close("added to each of the pursuers' dice")

    hits = _charge(pursuers, bonus, "Pursuers", rules, referee)
    if facts.retreat != "orderly":
        again = _charge(pursuers, bonus, "Pursuers again", rules, referee)
        if facts.retreat == "rout":
            times = rules.rout_multiplier
            referee.say("The better of {} and {} counts {:g} times.", hits, again, float(times))
            hits = floor(max(hits, again) * times)
        else:
            hits += again
    cover_hits = _charge(cover, 0, "Cover", rules, referee)
    on_pursuers = f", and {cover_hits} on the pursuers" if cover.units else ""
    referee.say("{} on {}{}.", counted(hits, "hit"), loser, on_pursuers)
    return Outcome(hits, cover_hits)


def _charge(cavalry: Cavalry, bonus: int, whose: str, rules: Rules, referee: Referee) -> int:
    kinds = (
        ("light", cavalry.light, rules.light_hits_on - bonus),
        ("other", cavalry.other, rules.other_hits_on - bonus),
    )
    return sum(
        referee.hits(D100, units, needed, "{}: {} cavalry hits on {} or more", whose, kind, needed)
        for kind, units, needed in kinds
        if units
    )


def cavalry_among(types: Iterable[str], name: str) -> Cavalry:
    cavalry = [kind for kind in types if arm_of(kind) == "cavalry"]
    light = sum(kind in LIGHT_CAVALRY for kind in cavalry)
    return Cavalry(light, len(cavalry) - light, name)


@frozen
class Names:
    winner: Annotated[ForceId, "the force that pursues"]
    loser: Annotated[ForceId, "the force that retreats"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    known: Known = {}
    for side, force in (("pursuers", scene.names.winner), ("cover", scene.names.loser)):
        types, name = types_in(scene.game, force), name_in(scene.game.forces, force)
        if not isinstance(types, Unknown):
            known[side] = cavalry_among(types, name)
        elif side == "pursuers" or scene.given.get("retreat", "orderly") == "orderly":
            known[side] = {"light": types, "other": types, "name": name}
    return known


PURSUIT = Procedure(Rules.RULE, resolve=resolve, headline="hits", gather=gather)

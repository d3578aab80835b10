"""One side's dice, matched to its own units."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.cardless.state import ArmyId, CardlessGame, Units
from nap_cli.games.cardless.units import KINDS, Counts, counts_of, one_less, spelled
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted

Face = Annotated[int, Between(1, 6)]
Faces = tuple[int, ...]

D6 = d(6)
_MOST_EXTRA_DICE = 12


@frozen
class Facts:
    units: Annotated[Units, "The side's units"]
    commander: Annotated[bool, "It has a commander"] = False
    name: Annotated[str, CONTEXT] = "The army"


@frozen
class Outcome:
    hits: int


@frozen
class Rules:
    RULE: ClassVar[str] = "cardless.volley"
    hits_on: Mapping[Literal["infantry", "cavalry", "artillery", "special"], Face]
    commander_dice: Annotated[int, Between(0, 12)]
    most_dice: Annotated[int, Between(1, 12)]
    many_hits_per_unit: bool


class VolleyNumbers(NamedTuple):
    """The rule's numbers, read once for a whole battle."""

    faces: tuple[Faces, ...]  # what each kind of unit hits on
    many_hits: bool
    commander_dice: int
    most_dice: int

    @classmethod
    def of(cls, rules: Rules) -> "VolleyNumbers":
        on = rules.hits_on
        arms = (on["infantry"], on["cavalry"], on["artillery"])
        faces = (*((face,) for face in arms), *((face, on["special"]) for face in arms))
        return cls(faces, rules.many_hits_per_unit, rules.commander_dice, rules.most_dice)

    def dice(self, units: Counts, commander: bool, extra: int) -> int:
        return max(0, min(sum(units) + commander * self.commander_dice, self.most_dice) + extra)


@lru_cache(maxsize=1 << 16)
def best_matching(
    numbers: VolleyNumbers, units: Counts, faces: Faces
) -> tuple[tuple[int, int], ...]:
    """The most hits that these dice can score, each as its face and its unit's kind."""
    if not faces:
        return ()
    face, rest = faces[0], faces[1:]
    ways = [
        (
            (face, kind),
            *best_matching(numbers, units if numbers.many_hits else one_less(units, kind), rest),
        )
        for kind, count in enumerate(units)
        if count and face in numbers.faces[kind]
    ]
    return max(ways, key=len) if ways else best_matching(numbers, units, rest)


@lru_cache(maxsize=4096)
def _hits_reading(numbers: VolleyNumbers, units: Counts, most: int) -> Callable[[Faces], int]:
    return lambda faces: min(most, len(best_matching(numbers, units, faces)))


def fire(
    referee: Referee, numbers: VolleyNumbers, units: Counts, dice: int, name: str, most: int
) -> int:
    """A volley's hits, counting no further than `most`."""
    reading = _hits_reading(numbers, units, min(most, dice))
    if not referee.explaining:
        return referee.read_pool(D6, dice, reading)
    faces = referee.read_pool(D6, dice, tuple, "{}", name)
    matched = [
        f"{face} {spelled(KINDS[kind])}" for face, kind in best_matching(numbers, units, faces)
    ]
    referee.say("{} ({})" if matched else "{}", counted(len(matched), "hit"), ", ".join(matched))
    return reading(faces)


def umpires_dice(referee: Referee) -> int:
    if not referee.umpires:
        return 0
    extra = referee.tally()
    extra.add_umpires()
    extra.at_most(_MOST_EXTRA_DICE, "At most {} extra dice", _MOST_EXTRA_DICE)
    return extra.close("Extra dice in each volley")


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} fires a volley", facts.name)
    numbers, units = VolleyNumbers.of(rules), counts_of(facts.units)
    dice = referee.tally()
    for kind, count in enumerate(units):
        faces = " or ".join(map(str, numbers.faces[kind]))
        dice.add(count, "{}, hitting on {}", spelled(KINDS[kind]).capitalize(), faces)
    dice.add(numbers.commander_dice, "Commander", when=facts.commander)
    dice.at_most(numbers.most_dice, "At most {} dice", numbers.most_dice)
    most = dice.total + _MOST_EXTRA_DICE
    dice.add_umpires()
    dice.at_most(most, "At most {} extra dice", _MOST_EXTRA_DICE)
    dice.at_least(0, "Never fewer than none")
    count = dice.close("Dice")
    return Outcome(fire(referee, numbers, units, count, facts.name, count))


@frozen
class Names:
    army: Annotated[ArmyId, "the army that fires"]


def gather(scene: Scene[CardlessGame, Names]) -> Known:
    army, name = scene.game.armies[scene.names.army], name_in(scene.game.armies, scene.names.army)
    unlisted = Unknown(f"The game does not list the units of {name}", decides=True)
    return {
        "units": unlisted if army.units is None else army.units,
        "commander": army.commander is not None,
        "name": name,
    }


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="hits", gather=gather)

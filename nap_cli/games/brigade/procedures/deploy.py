"""Whether a brigade may mix line and column."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.state import BrigadeGame, Year
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Refers
from nap_cli.text.english import titled
from nap_cli.text.matching import nearest, slug

LineOrColumn = Literal["line", "column"]


@frozen
class Facts:
    nation: Annotated[str, "The brigade's nation"]
    formations: Annotated[
        tuple[LineOrColumn, ...], Between(0, 99), "Each battalion's, but for those on the move"
    ]
    year: Annotated[Year, "The year of the battle"] = 1805
    excellent_chief: Annotated[bool, "The commander-in-chief is excellent"] = False
    excellent_brigadier: Annotated[bool, "The brigadier is excellent"] = False
    name: Annotated[str, CONTEXT] = "A brigade"


@frozen
class Outcome:
    legal: bool
    may_mix: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "brigade.deploy"
    free_from: Year
    always_free: tuple[str, ...]


def reason_to_mix(facts: Facts, rules: Rules) -> str | None:
    """Why it may mix, if it may."""
    if slug(facts.nation) in map(slug, rules.always_free):
        return "brigades of its nation may always mix"
    if facts.year >= rules.free_from:
        return f"from {rules.free_from} every brigade may mix"
    if facts.excellent_chief and facts.excellent_brigadier:
        return "it has an excellent brigadier under an excellent commander-in-chief"
    return None


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} ({}) deploys in {}", facts.name, titled(facts.nation), facts.year)
    lines, columns = facts.formations.count("line"), facts.formations.count("column")
    referee.say("Battalions: {} in line, {} in column.", lines, columns)
    reason = reason_to_mix(facts, rules)
    if not reason and (meant := nearest(facts.nation, rules.always_free, 0.75)):
        referee.warn(f"{facts.nation} is taken as an allied nation. Did you mean {meant}?")
    if not (lines and columns):
        referee.say("Yes, it is legal: it does not mix them.")
    elif reason:
        referee.say("Yes, it is legal: {}.", reason)
    else:
        referee.say("No. Before {} it must be all in line or all in column.", rules.free_from)
    return Outcome(bool(reason) or not (lines and columns), bool(reason))


@frozen
class Names:
    brigade: Annotated[str, Refers("brigades"), "the brigade"]


def deployment_facts(game: BrigadeGame, key: str) -> Known:
    brigade, name = game.brigades[key], name_in(game.brigades, key)
    return {
        "nation": brigade.nation or Unknown(f"The game gives no nation for {name}", decides=True),
        "formations": tuple(
            unit.formation
            for unit in brigade.units.values()
            if unit.troops == "infantry"
            and unit.formation in ("line", "column")
            and not unit.on_the_move
        ),
        "year": game.year or Unknown("The game gives no year"),
        "excellent_chief": brigade.excellent_chief,
        "excellent_brigadier": brigade.excellent_brigadier,
        "name": name,
    }


def gather(scene: Scene[BrigadeGame, Names]) -> Known:
    return deployment_facts(scene.game, scene.names.brigade)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="legal", gather=gather)

"""The month's weather."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.rules.calendar import MonthNumber
from nap_cli.games.campaign.state.calendar import MONTHS
from nap_cli.games.campaign.state.game import Campaign, Weather
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.records.annotations import Between

Faces = Annotated[tuple[Weather, ...], Between(2, 100)]

IN_WORDS: Mapping[Weather, str] = {
    "clear": "The weather is clear.",
    "mud": "The roads are mud, and there are no forced marches.",
    "extreme-winter": "It is extreme winter, and there are no forced marches.",
}


@frozen
class Facts:
    month: Annotated[MonthNumber, "The month, from 1 to 12"] = 1


@frozen
class Outcome:
    weather: Weather


@frozen
class Rules:
    RULE: ClassVar[str] = "logistics.weather"
    winter_months: tuple[MonthNumber, ...]
    winter: Faces
    wet_months: tuple[MonthNumber, ...]
    wet: Faces

    def faces(self, month: int) -> tuple[Weather, ...]:
        """The weather for each face of the month's die; empty if none is rolled."""
        if month in self.winter_months:
            return self.winter
        return self.wet if month in self.wet_months else ()


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("The weather in {}", MONTHS[facts.month - 1])
    weather: Weather = "clear"
    if faces := rules.faces(facts.month):
        bonus = referee.tally()
        bonus.add_umpires(lower_is_better=True)
        plus = bonus.close("added to the die") if bonus.total else 0
        weather = referee.read(
            d(len(faces)), 1, lambda die: faces[max(1, min(die + plus, len(faces))) - 1]
        )
    referee.say(IN_WORDS[weather])
    return Outcome(weather)


def gather(scene: Scene[Campaign, None]) -> Known:
    game = scene.game
    check_listed(scene, LOGISTICS)
    if game.date and game.weather_rolled == game.date:
        scene.refuse(f"The weather of {game.date} has already been rolled.")
    return {"month": game.date.month if game.date else Unknown("The game has no date", True)}


def apply(scene: Scene[Campaign, None], facts: Facts, outcome: Outcome) -> Campaign:
    return evolve(scene.game, weather=outcome.weather, weather_rolled=scene.game.date)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="weather", gather=gather, apply=apply)

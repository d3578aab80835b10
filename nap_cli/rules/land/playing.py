"""A battle, played on from where it stands until it ends or waits for a player."""

from collections.abc import Callable, Mapping

from nap_cli.engine.words import listed
from nap_cli.rules.land import rounds
from nap_cli.rules.land.aftermath import finish
from nap_cli.rules.land.field import Army, Fight, Phase
from nap_cli.rules.land.sitting import Sitting

STEPS: Mapping[Phase, Callable[[Sitting, Army], None]] = {
    "surprise": rounds.surprise,
    "deploy": rounds.deploy,
    "reinforce": rounds.reinforce,
    "order": rounds.give_turn,
    "act": rounds.act,
    "retreat": rounds.stand_or_retreat,
    "pursuit": finish,
}


def play(sitting: Sitting) -> None:
    armies = {army.role: army for army in sitting.fight.armies}

    def step(fight: Fight) -> Fight:
        STEPS[fight.phase](sitting, armies[fight.turn])
        return fight

    sitting.referee.play(sitting.fight, step, lambda fight: fight.phase == "over")
    if names := [army.name for army in sitting.fight.armies if army in sitting.by_doctrine]:
        sitting.referee.say("Doctrine gave the orders of {}.", listed(names))

"""A battle, played on from where it stands until it ends or waits for a player."""

from collections.abc import Callable, Mapping

from nap_cli.games.campaign.land.battle import phases
from nap_cli.games.campaign.land.battle.controller import BattleController
from nap_cli.games.campaign.land.battle.ending import finish
from nap_cli.games.campaign.land.battle.state import Army, Fight, Phase
from nap_cli.text.english import listed

STEPS: Mapping[Phase, Callable[[BattleController, Army], None]] = {
    "surprise": phases.surprise,
    "deploy": phases.deploy,
    "reinforce": phases.reinforce,
    "order": phases.give_turn,
    "act": phases.act,
    "retreat": phases.stand_or_retreat,
    "pursuit": finish,
}


def play(controller: BattleController) -> None:
    armies = {army.role: army for army in controller.fight.armies}

    def step(fight: Fight) -> Fight:
        STEPS[fight.phase](controller, armies[fight.turn])
        return fight

    controller.referee.play(controller.fight, step, lambda fight: fight.phase == "over")
    if names := [army.name for army in controller.fight.armies if army in controller.by_doctrine]:
        controller.referee.say("Doctrine gave the orders of {}.", listed(names))

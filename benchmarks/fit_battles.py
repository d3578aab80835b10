"""Fits the estimate by which the campaign's doctrine judges a battle, to battles that nap fights.

    python benchmarks/fit_battles.py [BATTLES]

So many battles are between two random armies of about 2 to 80 units, from the initiative to the
pursuit. About as many more are those of doctrine's games, whose armies are such as meet in play.
Paste what it prints into `FITTED` in nap_cli/games/campaign/machine/estimate.py.
"""

import sys
from functools import cache, partial
from math import log
from random import Random
from statistics import fmean
from typing import NamedTuple

from attrs import evolve
from games import on_every_core, start_of
from scenarios import land_battles, play
from scipy.optimize import least_squares, minimize

from nap_cli.agents.seats import doctrine_order, machines_order
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import Runner
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from nap_cli.games.campaign.machine.estimate import FITTED, Fit, Prospects, host_of, prospects
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.armies import combined
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import fort_for
from nap_cli.games.campaign.state.pieces import Force, General, Unit

FIELD = """format: 1
rules: [campaign, land, logistics]
date: 1809-05
victory: {last_turn: 1809-08}
nations:
  prussia: {side: french, controlled: true, at_war: [austria]}
  austria: {side: allies, controlled: true}
regions:
  berlin: {owner: prussia, capital: true, adjacent: [field]}
  field: {owner: austria, adjacent: [vienna]}
  vienna: {owner: austria, capital: true}
forces:
  one: {nation: prussia, at: berlin, generals: [{command: 5}], units: [infantry]}
"""
GAMES = {
    "danube-1809": 0.1,
    "russia-1812": 0.075,
    "coalition-1805": 0.025,
}  # for each random battle
KINDS = {
    Unit("militia"): 2,
    Unit("infantry", cv=1): 2,
    Unit("infantry"): 7,
    Unit("infantry", skirmishers=True): 2,
    Unit("elite-infantry"): 1,
    Unit("guard"): 0.6,
    Unit("irregular-cavalry"): 0.7,
    Unit("light-cavalry"): 1.5,
    Unit("medium-cavalry"): 0.7,
    Unit("heavy-cavalry"): 0.7,
    Unit("light-artillery"): 1.7,
    Unit("heavy-artillery"): 0.7,
}


class Fought(NamedTuple):
    attacker: Force
    defender: Force
    fort: int
    won: bool
    losses: tuple[int, int]


@cache
def start() -> Position:
    return position_of(load(FIELD, "field")).settled(Runner(UntrackedDice(Random(0).random)))


def army(nation: str, at: str, size: int, random: Random) -> Force:
    weights = [weight * random.expovariate(1) for weight in KINDS.values()]
    units = random.choices(list(KINDS), weights, k=max(1, min(size, 150)))
    counted = tuple(evolve(kind, count=units.count(kind)) for kind in KINDS if kind in units)
    return Force(nation, at=at, generals=(General(command=random.randint(2, 12)),), units=counted)


def fight(seed: int) -> Fought:
    random, game = Random(seed), start().state
    size, fort = 2 * 40 ** random.random(), random.choice((0, 0, 1, 2))
    one = army("prussia", "field", round(size * random.lognormvariate(0.1, 0.35)), random)
    two = army("austria", "field", round(size * random.lognormvariate(-0.1, 0.35)), random)
    game = evolve(
        game,
        forces={"one": evolve(one, from_="berlin", moved=True, attacking=True), "two": two},
        regions={**game.regions, "field": evolve(game.regions["field"], fortification=fort)},
        play=evolve(game.play, phase="battles"),
    )
    runner = Runner(UntrackedDice(random.random), start().sides)
    position = Position(start().rules, game).settled(runner)
    position = position.take(position.first_step.follow(("stand",)), runner)
    while position.state.battles:
        position = position.take(machines_order(position, doctrine_order, random), runner)
    left, inflicted = position.state.forces, position.state.play.inflicted
    won = "one" in left and left["one"].at == "field"
    return Fought(one, two, fort, won, (inflicted.get("allies", 0), inflicted.get("french", 0)))


def battles_of(name: str, seed: int) -> list[Fought]:
    """The battles of one game, with the forces of each side as one."""
    found = []
    for applied, after in land_battles(play(name, seed, {})):
        game, place = applied.before, start_of(name).play.battle_place(applied)
        there = {key: one for key, one in game.forces.items() if one.at == place and one.size}
        sides = [[key for key in there if there[key].attacking == role] for role in (True, False)]
        if all(sides):
            one, two = (combined([drilled(game, there[key]) for key in keys]) for keys in sides)
            left = [[after.forces[key] for key in keys if key in after.forces] for keys in sides]
            losses = (
                a.size - sum(b.size for b in bs) for a, bs in zip((one, two), left, strict=True)
            )
            won = any(force.at == place for force in left[0])
            found.append(Fought(one, two, fort_for(game, two.nation, place), won, tuple(losses)))
    return found


def drilled(game: Campaign, force: Force) -> Force:
    """The force with the skirmishers that en grandes bandes gives it."""
    kinds = ("infantry", "elite-infantry") if game.nations[force.nation].en_grandes_bandes else ()
    units = (evolve(one, skirmishers=True) if one.type in kinds else one for one in force.units)
    return evolve(force, units=tuple(units))


def expected(fought: Fought, fit: Fit) -> Prospects:
    game, pieces = start().state, start().rules.book[Pieces]
    attacker, defender = (host_of(game, pieces, force, fit) for force in fought[:2])
    return prospects(attacker, defender, fought.fort, fit)


def surprise(battles: list[Fought], fit: Fit) -> float:
    """The mean log loss of the estimate's chances."""
    chances = ((one.won, expected(one, fit).wins) for one in battles)
    return -fmean(log(max(1e-9, wins if won else 1 - wins)) for won, wins in chances)


def loss_errors(battles: list[Fought], fit: Fit) -> list[float]:
    """By what share of each army the estimate of its losses is out."""
    return [
        (estimate - lost) / force.size
        for one in battles
        for estimate, lost, force in zip(expected(one, fit)[1:], one.losses, one[:2], strict=True)
    ]


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 2000
    battles = on_every_core(fight, range(count))
    for name, share in GAMES.items():
        games = on_every_core(partial(battles_of, name), range(round(share * count)))
        battles += [battle for game in games for battle in game]
    Random(0).shuffle(battles)
    fitted, tested = battles[len(battles) // 5 :], battles[: len(battles) // 5]
    odds, losses = FITTED[:-4], FITTED[-4:]
    odds = minimize(lambda x: surprise(fitted, Fit(*x, *losses)), odds, tol=1e-4).x.tolist()
    losses = least_squares(lambda x: loss_errors(fitted, Fit(*odds, *x)), losses).x.tolist()
    fit = Fit(*odds, *losses)
    print(f"FITTED = Fit({', '.join(f'{value:.3f}' for value in fit)})")
    right = fmean((expected(one, fit).wins > 0.5) == one.won for one in tested)
    out = fmean(map(abs, loss_errors(tested, fit)))
    print(f"Of {len(tested)} other battles it names the winner of {right:.0%},")
    print(f"and its losses are out by {out:.0%} of an army on average.")


if __name__ == "__main__":
    main()

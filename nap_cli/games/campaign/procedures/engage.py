"""From a region that holds enemies to a battle that is ready to fight."""

from collections.abc import Sequence
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.charts.chart import Chart, roll_chart
from nap_cli.charts.lookup import game_chart
from nap_cli.engine.choices import Choice
from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.logistics import spies
from nap_cli.games.campaign.procedures import (
    battle_size,
    initiative,
    reinforce,
    retreat,
    small_action,
)
from nap_cli.games.campaign.procedures.battle_size import Names
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.meeting import (
    Sides,
    check_meeting,
    count_units,
    in_place,
    main_body,
    meeting_place,
    possible_leaders,
    sides,
)
from nap_cli.games.campaign.state.battles import (
    OTHER,
    Battle,
    Board,
    Effect,
    ForceId,
    Role,
    Size,
    Winner,
)
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import region_of
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.text.english import listed
from nap_cli.text.matching import slug

MAIN = Choice("main", "A force of the attacker's main body", among=ForceId, says="{} leads")


@frozen(kw_only=True)
class Facts:
    units: Annotated[Count | None, "Units of the attacker's main body"] = None
    enemy_units: Annotated[Count | None, "The defender's units"] = None
    cavalry: Annotated[Count | None, "The main body's cavalry, heavy left out"] = None
    enemy_cavalry: Annotated[Count | None, "The defender's cavalry, heavy left out"] = None
    met: Annotated[Sides, CONTEXT]
    chart: Annotated[Chart | None, CONTEXT] = None


@frozen
class Outcome:
    battle: str
    size: Size
    board: Board
    arrivals: dict[str, int]
    initiative: Winner | None = None
    effect: Effect | None = None
    attacks: Role | None = None
    terrain: str | None = None
    winner: Role | None = None  # of a small action


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    game, (key, attackers, defenders) = scene.game, facts.met
    place = meeting_place(game, attackers[0], defenders[0])
    where = in_place(game, place)
    referee.title(
        "Battle{}: {} against {}",
        where,
        _force_names(game, attackers),
        _force_names(game, defenders),
    )

    main = main_body(game, attackers, _leader(scene, facts.met, referee))
    arrivals: dict[str, int] = {}
    for force in attackers:
        if force not in (*main, *arrivals):
            late = referee.call(reinforce.PROCEDURE, reinforce.facts_of(game, force, attackers))
            arrivals |= dict.fromkeys(main_body(game, attackers, force), late.round)

    units = count_units(game, main) if facts.units is None else facts.units
    enemy_units = count_units(game, defenders) if facts.enemy_units is None else facts.enemy_units
    scale = referee.call(battle_size.PROCEDURE, battle_size.Facts(units, enemy_units))
    battle = evolve(
        game.battles.get(key, Battle(main[0], defenders[0])),
        attacker=main[0],
        defender=defenders[0],
        with_attacker=main[1:],
        with_defender=defenders[1:],
        arrivals=arrivals,
        size=scale.size,
        board=scale.board,
        fight=None,
    )
    game = evolve(game, battles=with_entry(game.battles, key, battle))
    if scale.size == "small-action":
        mover, holder = {"units": units}, {"units": enemy_units}
        action, game = perform(
            referee, small_action.PROCEDURE, game, Names(key), attacker=mover, defender=holder
        )
        return Outcome(key, scale.size, scale.board, arrivals, winner=OTHER[action.loser]), game

    if battle.initiative is None:
        for keys in (main, defenders) if game.is_led else ():
            nations = [game.forces[force].nation for force in keys]
            game = spies.offer(referee, game, nations, is_major=scale.size == "major")
        names = initiative.Names(battle.attacker, battle.defender)
        _, game = perform(
            referee,
            initiative.PROCEDURE,
            game,
            names,
            with_umpires=True,
            attacker=_counted(units, facts.cavalry),
            defender=_counted(enemy_units, facts.enemy_cavalry),
        )
    seized = game.battles[key].initiative
    assert seized is not None
    region = region_of(game, place)
    terrain = _battlefield(facts.chart, region.terrain if region else None, referee)
    game = evolve(game, battles=with_fields(game.battles, key, terrain=terrain))
    on_field = name_in(game.forces, battle.forces_of(seized.attacks)[0])
    referee.say("The battle{} is ready, on the {} board: {} attacks.", where, scale.board, on_field)
    rolled = seized.winner, seized.effect, seized.attacks
    outcome = Outcome(key, scale.size, scale.board, arrivals, *rolled, terrain)
    return outcome, apply_consequences(scene, game)


def _leader(scene: Scene[Campaign, Names], met: Sides, referee: Referee) -> str:
    """The force that leads the attacker's main body."""
    game, (key, attackers, _) = scene.game, met
    if key in game.battles and game.battles[key].initiative:
        return attackers[0]
    fresh = possible_leaders(game, attackers)
    if scene.names.defender and not referee.is_given(MAIN):
        leader = attackers[0]
    elif not referee.is_given(MAIN) and len(main_body(game, attackers, fresh[0])) == len(fresh):
        leader = fresh[0]
    else:
        largest = max(fresh, key=lambda force: count_units(game, main_body(game, attackers, force)))
        offered = attackers if referee.is_given(MAIN) else fresh
        options = {force: name_in(game.forces, force) for force in offered}
        leader = referee.choose(MAIN, options, largest, "Main body:", owner="attacker")
    if leader not in fresh:
        referee.refuse(initiative.why_not_main_body(game, leader))
    return leader


def _counted(units: int, cavalry: int | None) -> dict[str, int]:
    return {"units": units} | ({} if cavalry is None else {"cavalry": cavalry})


def _force_names(game: Campaign, forces: Sequence[str]) -> str:
    return listed(name_in(game.forces, key) for key in forces)


def _battlefield(chart: Chart | None, ground: str | None, referee: Referee) -> str | None:
    """Roll on the players' terrain table, in the column for the region's terrain if it has one."""
    if chart is None:
        return None
    column = next((n for n, name in enumerate(chart.columns) if slug(name) == ground), 0)
    referee.heading("The battlefield")
    return str(roll_chart(chart, referee, column)) or None


def gather(scene: Scene[Campaign, Names]) -> Known:
    game = scene.game
    met = sides(game, scene.names.where, scene.names.defender)
    check_meeting(scene, met.attackers[0], met.defenders[0])
    for key, battle in game.battles.items():
        place = name_in(game.regions, key)
        if battle.size and key == met.key:
            scene.refuse(f"The battle of {place} is already set to be fought.")
        elif battle.size:
            scene.refuse(f"The battle of {place} must be fought to its end before the next.")
        elif key == met.key and battle.attacker not in met.attackers:
            scene.refuse(f"At {place} it is {name_in(game.forces, battle.attacker)} that attacks.")
    chart = game_chart(scene.rules, "terrain")
    return _strengths(scene, met) | {"met": met, "chart": chart}


def _strengths(scene: Scene[Campaign, Names], met: Sides) -> Known:
    """The counts that the game lacks, as Unknown, and those that a flag may contradict."""
    game, known = scene.game, Known()
    rolled = met.key in game.battles and game.battles[met.key].initiative
    needs_cavalry = not rolled and 0 not in map(scene.given.get, ("units", "enemy_units"))
    main = main_body(game, met.attackers, possible_leaders(game, met.attackers)[0])
    both = ("", met.attackers, main), ("enemy_", met.defenders, met.defenders)
    for side, forces, counting in both:
        if isinstance(unlisted := battle_size.units_in(game, forces), Unknown):
            wanted = ("units", "cavalry") if needs_cavalry else ("units",)
            known |= {side + fact: unlisted for fact in wanted}
            continue
        units = [unit for key in counting for unit in game.forces[key].units or ()]
        counts = {
            "units": count_units(game, counting),
            "cavalry": initiative.scouting_cavalry(units),
        }
        known |= {side + fact: n for fact, n in counts.items() if side + fact in scene.given}
    return known


PROCEDURE = GameProcedure(
    "campaign.engage",
    change=change,
    choices=[MAIN, initiative.STANCE, retreat.TO],
    headline="initiative",
    gather=gather,
)

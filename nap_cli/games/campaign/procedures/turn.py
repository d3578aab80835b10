"""The end of a turn."""

from attrs import frozen

from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign import agenda
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.procedures import capitals, schedule
from nap_cli.games.campaign.rules.add_pieces import free_id
from nap_cli.games.campaign.rules.calendar import Calendar, events_due
from nap_cli.games.campaign.rules.consequences import apply_consequences, with_consequences
from nap_cli.games.campaign.rules.losses import successor
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import enemy_held, home_regions
from nap_cli.games.campaign.state.nations import while_playing, with_nation
from nap_cli.games.campaign.state.occupation import captor
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.campaign.state.political_points import has_points
from nap_cli.records.evolve import evolve


@frozen
class Outcome:
    date: Month | None
    at_risk: tuple[str, ...]
    defeated: tuple[str, ...]
    game_over: bool
    due: tuple[str, ...] = ()


def change(
    scene: Scene[Campaign, None], facts: NoFacts, referee: Referee
) -> tuple[Outcome, Campaign]:
    """End the turn. In a led game the order of play has seen to the battles and the capitals."""
    rules, is_led = referee.rules, scene.game.is_led
    calendar = rules[Calendar]
    if not is_led:
        referee.refuse(*agenda.unfinished(scene.game, rules))
    referee.title("End of {}", scene.game.date or "the turn")
    game, news = with_consequences(scene.game, rules)
    for item in news:
        referee.say("{}", item)

    checked = capitals.Outcome((), (), False)
    if not is_led and (standing := capitals.facts_of(game, rules)).lost:
        checked = referee.call(capitals.PROCEDURE, standing)
        game = capitals.with_defeats(game, checked, rules)
        if checked.at_risk and not game.date:
            referee.warn("The game has no date, so nap cannot count the turns: nap set date MONTH")
    if checked.game_over:
        ended = Outcome(game.date, checked.at_risk, checked.defeated, True)
        return ended, apply_consequences(scene, game)

    for key, nation in game.nations.items():
        if nation.general_due:
            game = _with_successor(game, key, referee)
    date = game.date.plus(calendar.months_per_turn) if game.date else None
    game = ports.end_turn(evolve(_without_turn_marks(game), date=date), referee)
    if not is_led and events_due(game):
        _, game = perform(referee, schedule.PROCEDURE, game)
    due = [] if is_led else [str(one) for one in agenda.orders_due(game, rules)]
    for command in due:
        referee.say("Due: {}", command)
    if date and calendar.has_production(date):
        referee.say("It is now {}, which a production round closes.", date)
    else:
        referee.say("It is now {}.", date or "the next turn")
    outcome = Outcome(date, checked.at_risk, checked.defeated, False, tuple(due))
    return outcome, apply_consequences(scene, game)


def _with_successor(game: Campaign, nation: str, referee: Referee) -> Campaign:
    """Add a new general to the nation's largest force, or else to a free home region, if any."""
    own = {key: force for key, force in game.forces.items() if force.nation == nation}
    regions, held = game.regions or {}, enemy_held(game, nation)
    home = home_regions(game, nation)
    free = [key for key in home if key not in held and not captor(game, nation, key)]
    if own:
        key = max(own, key=lambda key: own[key].size or 0)
    elif free or not (home or game.is_led):
        key = free_id(game.forces, f"{nation}-staff")
        at = max(free, key=lambda key: regions[key].capital, default=None)
        own[key] = Force(nation, at=at, units=())
    else:
        return game
    staff = (*(own[key].generals or ()), successor(game, nation, referee))
    game = with_force(game, key, evolve(own[key], generals=staff))
    return with_nation(game, nation, general_due=False)


def _without_turn_marks(game: Campaign) -> Campaign:
    """The game without the marks that last only a turn."""
    nations = {
        key: evolve(
            nation,
            activations=None,
            taken_over=False,
            bought={},
            tried=(),
            political_roll_due=game.lists(DIPLOMACY) and has_points(game, key),
        )
        for key, nation in game.nations.items()
    }
    forces = {
        key: evolve(force, moved=False, forced_march=False)
        if force.moved or force.forced_march
        else force
        for key, force in game.forces.items()
    }
    return evolve(game, nations=nations, forces=forces)


PROCEDURE = GameProcedure(Calendar.RULE, change=change, gather=while_playing, rules=Calendar)

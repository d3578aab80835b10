"""The end of a turn."""

from attrs import evolve, frozen

from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign import agenda
from nap_cli.games.campaign.add_pieces import free_id
from nap_cli.games.campaign.bookkeeping import Changed, OnGame, bookkeeping
from nap_cli.games.campaign.calendar import Calendar
from nap_cli.games.campaign.consequences import with_consequences
from nap_cli.games.campaign.losses import successor
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.procedures import capitals
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import enemy_held
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.occupation import captor, home_regions
from nap_cli.games.campaign.state.pieces import Force


@frozen
class Outcome(Changed):
    date: Month | None
    at_risk: tuple[str, ...]
    defeated: tuple[str, ...]
    game_over: bool
    due: tuple[str, ...] = ()


def resolve(facts: OnGame[None], calendar: Calendar, referee: Referee) -> Outcome:
    rules = referee.rules
    referee.refuse(*agenda.unfinished(facts.game, rules))
    referee.title("End of {}", facts.game.date or "the turn")
    game, news = with_consequences(facts.game, rules)
    for item in news:
        referee.say("{}", item)

    checked = capitals.Outcome((), (), False)
    if (standing := capitals.facts_of(game, rules)).lost:
        checked = referee.call(capitals.PROCEDURE, standing)
        game = capitals.with_defeats(game, checked, rules)
        if checked.at_risk and not game.date:
            referee.warn("The game has no date, so nap cannot count the turns: nap set date MONTH")
    if checked.game_over:
        return Outcome(game.date, checked.at_risk, checked.defeated, True, game=game)

    for key, nation in game.nations.items():
        if nation.general_due:
            game = _with_successor(game, key, referee)
    date = game.date.plus(calendar.months_per_turn) if game.date else None
    game = ports.end_turn(evolve(_rested(game), date=date), referee)
    due = agenda.commands_due(game, rules)
    for command in due:
        referee.say("Due: {}", command)
    closes = ", which a production round closes" * bool(date and calendar.has_production(date))
    referee.say("It is now {}{}.", date or "the next turn", closes)
    return Outcome(date, checked.at_risk, checked.defeated, False, tuple(due), game=game)


def _with_successor(game: Campaign, nation: str, referee: Referee) -> Campaign:
    """He joins the largest force, or else comes to a free home region, or else waits for one."""
    own = {key: force for key, force in game.forces.items() if force.nation == nation}
    regions, held = game.regions or {}, enemy_held(game, nation)
    home = home_regions(game, nation)
    free = [key for key in home if key not in held and not captor(game, nation, key)]
    if own:
        key = max(own, key=lambda key: own[key].size or 0)
    elif free or not home:
        key = free_id(game, f"{nation}-staff")
        at = max(free, key=lambda key: regions[key].capital, default=None)
        own[key] = Force(nation, at=at, units=())
    else:
        return game
    staff = (*(own[key].generals or ()), successor(game, nation, referee))
    game = with_force(game, key, evolve(own[key], generals=staff))
    return with_nation(game, nation, general_due=False)


def _rested(game: Campaign) -> Campaign:
    """Without all that lasts only a turn."""
    nations = {
        key: evolve(nation, activations=None, taken_over=False, bought={})
        for key, nation in game.nations.items()
    }
    forces = {
        key: evolve(force, moved=False, forced_march=False) for key, force in game.forces.items()
    }
    return evolve(game, nations=nations, forces=forces)


PROCEDURE = bookkeeping(Calendar.RULE, resolve, facts=OnGame, outcome=Outcome, rules=Calendar)

"""Whose decision it is in a led game, the orders that it has, and why any other must wait."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, Option
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.games.italy import queries
from nap_cli.games.italy.legal_moves import LegalMoves
from nap_cli.games.italy.procedures import march_to_guns
from nap_cli.games.italy.procedures.rally import can_rally
from nap_cli.games.italy.state import ItalyGame, Nation
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled

RULE = "italy.order-of-play"

PASS, FIGHT, RALLY_ALL, END_TURN = "pass", "fight", "rally all", "end turn"
GIVE_INITIATIVE = "give up the initiative"


def moving_side(game: ItalyGame) -> Nation:
    assert game.moving_side
    return game.moving_side


def deciding_side(game: ItalyGame) -> Nation:
    """The side that gives the next order, when the rules have nothing to do by themselves."""
    if game.phase == "rally":
        assert game.initiative
        other = game.enemy_of(game.initiative)
        return other if not progress(game).rallied and rallies(game, other) else game.initiative
    if pursuits := queries.pursuits_open(game):
        return game.enemy_of(game.combats[pursuits[0]].loser or moving_side(game))
    return game.enemy_of(moving_side(game)) if progress(game).attack else moving_side(game)


def rallies(game: ItalyGame, side: Nation) -> list[str]:
    """The side's units that may try to rally."""
    return [key for key in can_rally(game) if game.units[key].nation == side]


def helpers(game: ItalyGame, area: str, rules: Rulebook) -> list[str]:
    """The defender's pieces that may still march to the guns here."""
    return march_to_guns.able_to_try(game, area, rules[march_to_guns.Rules])


def attacks(game: ItalyGame) -> list[str]:
    """The areas where the moving side may attack, whether or not it must."""
    contested = game.held_by(game.sides[0]) & game.held_by(game.sides[1])
    fought = {area for area, combat in game.combats.items() if combat.loser}
    return sorted(area for area in contested - fought if queries.can_be_fought(game, area))


def is_to_be_fought(game: ItalyGame, area: str) -> bool:
    """Whether an attack that was declared here still stands."""
    return game.phase == "combat" and area in attacks(game)


def automatic(game: ItalyGame, rules: Rulebook) -> Order | Advance | None:
    """The step that needs no decision, if one is next."""
    play = progress(game)
    if play.attack and not is_to_be_fought(game, play.attack):  # after an edit
        sentence = f"The attack at {name_in(game.areas, play.attack)} is called off"
        return Advance(RULE, sentence, partial(with_progress, attack=None))
    if game.phase == "command":
        return order("italy.command")
    if at_risk := [key for key in play.at_risk if key in game.leaders]:
        return order("italy.leader-casualty", at_risk[0])
    if game.phase == "rally":
        units = rallies(game, play.rallying) if play.rallying else ()
        return order("italy.rally", units[0]) if units else None
    if retreats := queries.retreats_due(game):
        return order("italy.retreat", retreats[0])
    if queries.pursuits_open(game):
        return None
    for area in attacks(game) if game.combats or play.attack else ():
        if area in game.combats or (area == play.attack and not helpers(game, area, rules)):
            return order("italy.combat", area)
    return None


def decision(game: ItalyGame, rules: Rulebook, objectives: Iterable[str]) -> Decision:
    """The decision now. `objectives` are those that the moving side does not hold."""
    side = deciding_side(game)
    if game.phase == "rally":
        return _rally(game, side)
    if pursuits := queries.pursuits_open(game):
        return _pursuit(game, side, pursuits[0])
    if area := progress(game).attack:
        return _defence(game, side, area, rules)
    options: list[Option] = []
    if game.phase == "movement":
        options += LegalMoves(game, side, rules, objectives).options()
    tasks = ["move"] if options else []
    if areas := attacks(game):
        options += [_attack(game, side, area, rules) for area in areas]
        tasks.append("attack")
    if not queries.combats_due(game, rules):
        options.append(Option(PASS, order("italy.pass"), "End your moves and combats", "Finish"))
        tasks.append("pass")
    return Decision(side, f"Turn {game.turn}: {listed(tasks, 'or')}.", options)


def _attack(game: ItalyGame, side: Nation, area: str, rules: Rulebook) -> Option:
    combat = order("italy.combat", area)
    then: Order | Advance = combat
    label = f"against {_names(game, game.units_at(area, game.enemy_of(side)))}"
    if near := helpers(game, area, rules):
        sentence = f"{titled(side)} attacks at {name_in(game.areas, area)}"
        then = Advance(RULE, sentence, partial(_declare_attack, area=area))
        label = f"{label}; {_names(game, near)} may march to the guns"
    text, alias = f"attack {area}", f"combat {area}"
    return Option(text, then, label, "Combat", alias, odds=lambda: (game, combat))


def _declare_attack(game: ItalyGame, area: str) -> ItalyGame:
    return with_progress(queries.in_combat_phase(game), attack=area)


def _defence(game: ItalyGame, side: Nation, area: str, rules: Rulebook) -> Decision:
    combat = order("italy.combat", area)
    options = [
        Option(
            f"{key} to {area}",
            order("italy.march-to-guns", key, area),
            partial(_helper_label, game, key),
            "March to the guns",
            f"{key} to the guns",
        )
        for key in helpers(game, area, rules)
    ]
    options.append(Option(FIGHT, combat, "With no more help", "Fight", odds=lambda: (game, combat)))
    prompt = f"{name_in(game.areas, area)} is attacked. March to the guns, or fight."
    return Decision(side, prompt, options)


def _helper_label(game: ItalyGame, key: str) -> str:
    return f"from {name_in(game.areas, game.pieces[key].at or '')}; {queries.describe(game, key)}"


def _pursuit(game: ItalyGame, side: Nation, area: str) -> Decision:
    where, pursuit = name_in(game.areas, area), order("italy.pursuit", area)
    label = f"against {_names(game, queries.pursued(game, game.combats[area]))}"
    sentence = f"{titled(side)} does not pursue from {where}"
    halt = Advance(RULE, sentence, partial(_give_up_pursuit, area=area))
    options = [
        Option("pursue", pursuit, label, "Pursuit", f"pursuit {area}"),
        Option("halt", halt, "Let them go", "Pursuit"),
    ]
    return Decision(side, f"The enemy has retreated from {where}. Pursue, or halt.", options)


def _give_up_pursuit(game: ItalyGame, area: str) -> ItalyGame:
    return evolve(game, combats=with_entry(game.combats, area, None))


def _rally(game: ItalyGame, side: Nation) -> Decision:
    units, name = rallies(game, side), titled(side)
    options = [
        Option(f"rally {key}", order("italy.rally", key), counted(hits, "hit"), "Rally")
        for key in units
        for hits in [game.units[key].hits]
    ]
    if units[1:]:
        every = Advance(RULE, f"{name} rallies its units", partial(with_progress, rallying=side))
        options.insert(0, Option(RALLY_ALL, every, _names(game, units), "Rally"))
    if side != game.initiative:
        done = Advance(RULE, f"{name} rallies no more units", partial(with_progress, rallied=True))
        options.append(Option(PASS, done, "Rally no more", "Finish"))
        return Decision(side, f"Turn {game.turn}: rally, or pass.", options)
    keep, give = (order("italy.end-turn", initiative=one) for one in (side, game.enemy_of(side)))
    options.append(Option(END_TURN, keep, "Keep the initiative", "Finish", PASS))
    label = f"End the turn; {titled(game.enemy_of(side))} then moves first and wins ties"
    options.append(Option(GIVE_INITIATIVE, give, label, "Finish"))
    task = "rally, or end the turn" if units else "end the turn"
    return Decision(side, f"Turn {game.turn}: {task}.", options)


def refusals(game: ItalyGame, rules: Rulebook, given: Order) -> Iterator[str]:
    """Why the order of play forbids this procedure now. The procedure checks the phase."""
    name, declared = given.procedure, progress(game).attack
    area = given.names[-1] if given.names else ""
    where, is_fight = name_in(game.areas, area), name in ("italy.combat", "italy.bombard")
    pursuits = queries.pursuits_open(game)
    if name == "italy.leader-casualty":
        yield "A leader falls only by the roll that follows a lost combat."
    elif pursuits:
        if (name, area) != ("italy.pursuit", pursuits[0]):
            yield f"The pursuit from {name_in(game.areas, pursuits[0])} must be settled first."
    elif name == "italy.retreat" and area not in queries.retreats_due(game):
        yield f"Nobody has lost a combat at {where}."
    elif declared:
        if area != declared or not (is_fight or name == "italy.march-to-guns"):
            yield f"The attack at {name_in(game.areas, declared)} must be fought first."
    elif name == "italy.march-to-guns":
        yield f"No attack has been declared at {where}."
    elif is_fight and area in attacks(game) and helpers(game, area, rules):
        yield f"The defender may march to the guns first, so order: attack {area}."
    elif game.phase == "rally":
        yield from _rally_refusals(game, given)
    if is_fight and given.flags.get("bombardment") is False:
        yield "In a led game the side with more guns always fires."


def _rally_refusals(game: ItalyGame, given: Order) -> Iterator[str]:
    side = deciding_side(game)
    if given.procedure == "italy.rally" and game.units[given.names[0]].nation != side:
        yield f"It is for {titled(side)} to rally now."
    elif given.procedure == "italy.end-turn" and side != game.initiative:
        yield f"{titled(side)} must first rally, or pass."


def _names(game: ItalyGame, keys: Iterable[str]) -> str:
    pieces = game.pieces
    return listed([name_in(pieces, key) for key in keys])

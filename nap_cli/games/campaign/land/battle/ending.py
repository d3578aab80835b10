"""What follows the fighting: the pursuit, the generals' fates, and experience."""

from collections import Counter
from functools import partial

from nap_cli.games.campaign.land.battle.controller import BattleController
from nap_cli.games.campaign.land.battle.legal_orders import pursuers_and_cover, pursuit_options
from nap_cli.games.campaign.land.battle.state import Army, Leader, Piece
from nap_cli.games.campaign.land.procedures import experience, generals, pursuit
from nap_cli.games.campaign.land.terms import D100, Retreat
from nap_cli.games.campaign.rules.losses import GeneralRiskRules
from nap_cli.text.english import listed

_LEAVES = {
    "orderly": "{} retreats in good order.",
    "rout": "{} has no unit left in its line, and is routed.",
    "broken-lane": "{} has no unit left in a lane, and is beaten.",
}


def beaten(controller: BattleController, army: Army, how: Retreat) -> None:
    fight = controller.fight
    fight.phase, fight.turn, fight.retreat = "pursuit", fight.foe(army).role, how
    controller.referee.heading("The end of the battle")
    controller.referee.say(_LEAVES[how], army.name)


def finish(controller: BattleController, winner: Army) -> None:
    fight = controller.fight
    loser, how = fight.foe(winner), fight.retreat or "orderly"
    if options := pursuit_options(fight, winner):
        advice = partial(controller.doctrine.answer, winner)
        if controller.choose(winner, options, advice, "pursue or decline?") == "pursue":
            _pursue(controller, winner, *pursuers_and_cover(fight, winner), how)
    _risk_generals_in_retreat(controller, loser, routed=how != "orderly")
    for army in fight.armies:
        _gain_experience(controller, army)
    fight.phase, fight.winner = "over", winner.role


def _pursue(
    controller: BattleController,
    winner: Army,
    pursuers: list[Piece],
    cover: list[Piece],
    how: Retreat,
) -> None:
    referee, loser = controller.referee, controller.fight.foe(winner)
    facts = pursuit.Facts(
        how,
        pursuit.cavalry_among((piece.type for piece in pursuers), winner.name),
        pursuit.cavalry_among((piece.type for piece in cover), loser.name),
    )
    with referee.folded() as part:
        result = referee.call(pursuit.PURSUIT, facts)
        caught = _cut_down(controller, loser, cover, result.hits)
        others = [piece for piece in loser.pieces if piece.state != "destroyed"]
        caught += _cut_down(controller, loser, others, result.hits - len(caught))
        fallen = _cut_down(controller, winner, pursuers, result.cover_hits)
    cost = f", and loses {listed(fallen)}" if fallen else ""
    referee.say("The pursuit destroys {}{} [{}]", listed(caught) or "nothing", cost, part)


def _cut_down(controller: BattleController, army: Army, among: list[Piece], hits: int) -> list[str]:
    """Destroys that many of these units, at random by weight, and names them."""
    lost = among
    if hits < len(among):
        left, lost = list(among), []
        for _ in range(hits):
            rules = controller.rules[pursuit.Rules]
            chances = {piece: rules.weight_of(piece.type) for piece in left}
            lost.append(controller.referee.pick(chances, "Which unit of {} is caught", army.name))
            left.remove(lost[-1])
    for piece in lost:
        controller.board.put(army, piece, None)
        piece.state, piece.square = "destroyed", False
    army.pursuit_losses += len(lost)
    return [piece.label for piece in lost]


def _is_protected(army: Army, general: Leader) -> bool:
    return general.napoleon and any(piece.type == "guard" for piece in army.reserve)


def _is_last(army: Army, general: Leader) -> bool:
    """Whether a playing nation would have to replace him."""
    nation = None if general.stopgap else army.replaces.get(general.force)
    left = Counter(army.replaces.get(g.force) for g in army.generals if not (g.lost or g.stopgap))
    return nation is not None and left[nation] == 1


def _lose(
    controller: BattleController, army: Army, general: Leader, replacement: int | None
) -> None:
    general.lost = True
    controller.fight.napoleon_fell |= general.napoleon
    if replacement:
        successor = Leader(None, replacement, general.force, general.arrives, replacement=True)
        army.generals = (*army.generals, successor)
    controller.board.take_command(army)


def risk_generals_in_round(controller: BattleController) -> None:
    referee, rules = controller.referee, controller.rules[GeneralRiskRules]
    for army in controller.fight.armies:
        for general in army.generals:
            if general.lost or general.arrives is not None or _is_protected(army, general):
                continue
            with referee.folded() as part:
                if not referee.at_most(D100, rules.each_round, "strikes down {}", general.label):
                    continue
                last = _is_last(army, general) and not general.napoleon
                replacement = generals.replace(rules, referee) if last else None
            _lose(controller, army, general, replacement)
            referee.say("{} of {} falls{} [{}]", general.label, army.name, _heir(replacement), part)


def _risk_generals_in_retreat(controller: BattleController, army: Army, *, routed: bool) -> None:
    referee, in_pursuit = controller.referee, army.pursuit_losses
    in_battle = army.units_lost - in_pursuit
    for general in army.generals:
        if general.lost or general.stopgap:
            continue
        protected, last = _is_protected(army, general), _is_last(army, general)
        facts = generals.Facts(
            in_battle, in_pursuit, routed, protected, last and not general.napoleon, general.label
        )
        with referee.folded() as part:
            fate = referee.call(generals.GENERAL_RISK, facts)
        if fate.lost:
            _lose(controller, army, general, fate.replacement)
        news = f"is lost{_heir(fate.replacement)}" if fate.lost else "gets away"
        referee.say("{} {} [{}]", general.label, news, part)


def _heir(command: int | None) -> str:
    return f", and one of command {command} takes his place" if command else ""


def _gain_experience(controller: BattleController, army: Army) -> None:
    referee = controller.referee
    veterans = [piece for piece in army.pieces if piece.kills and piece.state != "destroyed"]
    if not veterans:
        return
    with referee.folded() as part:
        for piece in veterans:
            facts = experience.Facts(piece.arm, piece.cv, piece.kills, piece.label)
            piece.promoted = referee.call(experience.EXPERIENCE, facts).cv > piece.cv
    if referee.explaining:
        risen = listed(f"{p.label} rises to CV {p.cv + 1}" for p in veterans if p.promoted)
        referee.say("{}: {} [{}]", army.name, risen or "no unit gains from experience", part)

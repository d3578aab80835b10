"""Random commands keep a campaign valid. NAP_RANDOM_GAMES=200 plays the full count."""

import os
import random
import shlex
from collections import Counter

import pytest

from nap_cli.errors import Refusal
from nap_cli.gamefile import load
from nap_cli.games import procedure
from nap_cli.games.campaign.agenda import orders_due
from nap_cli.games.campaign.economy.catalogue import PIECES
from nap_cli.games.campaign.naval.status import status as naval_status
from nap_cli.games.campaign.rules.meeting import sides
from nap_cli.games.campaign.state.geography import land_borders
from nap_cli.games.campaign.state.occupation import battles_pending
from nap_cli.games.campaign.state.sea_map import sea_lanes
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on
from tests.support import EXAMPLES

GAMES = int(os.environ.get("NAP_RANDOM_GAMES", "6"))
COMMANDS = 100
STARTS = ("ulm-1805", "peninsula-1808", "europe-1805")
LAND_UNITS = PIECES[: PIECES.index("general")]
ON_LAND = ("campaign.avoid-battle", "campaign.engage", "campaign.result", "land.battle")


def due(rng, game, rules):
    words = shlex.split(str(rng.choice([*orders_due(game, rules), *naval_status(game, rules).due])))
    if words[1] != "land" or rng.random() < 0.5:
        return ".".join(words[1:3]), words[3:], {}
    met = sides(game, words[3])
    victim = rng.choice(met.attackers + met.defenders)
    lost = [f"{victim}: {phrase}" for phrase in some_pieces(rng, game.forces[victim])]
    return (
        "campaign.result",
        words[3:],
        {"winner": rng.choice(["attacker", "defender"]), "lost": lost},
    )


def some_pieces(rng, force):
    units = [f"{rng.randint(1, u.count)} {u.type}" for u in force.units if rng.random() < 0.5]
    return units + ["general"] * (bool(force.generals) and rng.random() < 0.4)


def at_will(rng, game):
    key = rng.choice(
        [key for key, force in game.forces.items() if force.generals] or [*game.forces]
    )
    force, borders = game.forces[key], land_borders(game)
    nation, other = rng.sample(list(game.nations), 2)
    region = rng.choice(list(game.regions))
    hostile = {f.at for f in game.forces.values() if f.nation != force.nation}
    near = [*borders[force.at], *(r for r in borders[force.at] if r in hostile)] or [region]
    step = rng.choice(near)
    beside = [k for k, f in game.forces.items() if f.at == force.at and k != key] or [key]
    order = [f"{rng.randint(1, 2)} {piece}" for piece in rng.sample(PIECES, rng.randint(1, 2))]
    commands = [
        (14, "campaign.move", [key, step]),
        (4, "campaign.move", [key, step, rng.choice(borders[step] or [region])]),
        (
            2,
            "campaign.split",
            [key, f"corps-{rng.getrandbits(32)}", *(some_pieces(rng, force) or ["guard"])],
        ),
        (2, "campaign.merge", [key, rng.choice(beside)]),
        (1, "campaign.upgrade", [key, rng.choice(["skirmishers", "horse-artillery"])]),
        (2, "campaign.war", [nation, other]),
        (1, "campaign.peace", [nation, other]),
        (1, "campaign.ally", [nation, other]),
        (1, "campaign.card", [nation, rng.choice(["berthier", "corps-d-armee"])]),
        (1, "campaign.revolt", [region]),
        (1, "campaign.control", [region, nation]),
        (3, "campaign.turn", []),
        (6, "economy.buy", [force.nation, *order]),
        (1, "economy.subsidy", ["britain", nation, str(rng.randint(1, 30))]),
        (1, "economy.control", [nation]),
    ]
    if game.fleets:
        fleet, lanes = rng.choice(list(game.fleets)), sea_lanes(game)
        ports = [key for key, place in game.regions.items() if place.ports]
        commands.append((6, "naval.sail", [fleet, rng.choice(lanes[game.fleets[fleet].at])]))
        commands.append((3, "naval.convoy", [key, rng.choice(ports)]))
    _, do, names = rng.choices(commands, [weight for weight, *_ in commands])[0]
    return do, names, {}


def census(game):
    pieces = Counter()
    for force in game.forces.values():
        pieces[force.nation, "general"] += len(force.generals or ())
        for unit in force.units:
            pieces[force.nation, "partisan" if unit.type == "partisans" else "unit"] += unit.count
    return pieces


def of_kind(pieces, kind):
    return sum(count for (_, what), count in pieces.items() if what == kind)


def check_pieces(report, before, after):
    do, result, names = report["procedure"], report["outcome"], report.get("names", {})
    made, lost = census(after) - census(before), census(before) - census(after)
    expected = Counter()
    if after.home_army_raised and not before.home_army_raised:
        expected += Counter({("britain", "unit"): 9, ("britain", "general"): 1})
    if do == "economy.buy":
        order = [phrase.split() for phrase in names["pieces"]]
        expected[names["nation"], "unit"] += sum(int(n) for n, what in order if what in LAND_UNITS)
        expected[names["nation"], "general"] += len(result["commands"])
    expected["spain", "partisan"] += result.get("partisans", 0)
    said = " ".join(step["label"] for step in report["steps"])
    heirs = said.count("lost its last general, and") + said.count("takes his place")
    for key, nation in before.nations.items():
        if do == "campaign.turn" and nation.general_due and not after.nations[key].general_due:
            expected[key, "general"] += 1
    drowned = "lost" in (result.get("convoy"), result.get("result"))
    if do not in ON_LAND and not drowned:
        assert made == +expected
        assert not of_kind(lost, "unit") + of_kind(lost, "general")
        assert not of_kind(lost, "partisan") or after.insurrection == "over"
        return
    assert not made - expected
    if drowned:
        assert len(before.forces.keys() - after.forces.keys()) >= 1
    elif not expected.total() and after.insurrection == before.insurrection:
        fallen = of_kind(lost, "unit") + of_kind(lost, "partisan")
        if do == "land.battle":
            assert fallen == result["attacker_losses"] + result["defender_losses"]
            generals = result["attacker_generals_lost"] + result["defender_generals_lost"]
            assert generals - heirs <= of_kind(lost, "general") <= generals
        elif "is destroyed" not in said and "overrun" not in said:
            assert fallen == result.get("units_lost", 0)
            generals = result.get("generals_lost", said.count(" is lost."))
            assert of_kind(lost, "general") == generals - heirs


def check_generals(before, after):
    """A playing nation that had a general has one still, or is owed one."""
    had, has = census(before), census(after)
    for key, nation in after.nations.items():
        if nation.controlled and had[key, "general"] and not after.game_over:
            assert has[key, "general"] or nation.general_due


def squadrons(game):
    return sum(piece.squadrons for piece in (*game.fleets.values(), *game.prizes))


def check_squadrons(report, before, after):
    do, result = report["procedure"], report["outcome"]
    gained = squadrons(after) - squadrons(before)
    if do == "economy.buy":
        order = [phrase.split() for phrase in report["names"]["pieces"]]
        assert gained == sum(int(count) for count, what in order if what == "squadron")
    elif do == "naval.battle":
        # A prize is one side's loss and the other's gain, if there is a port to refit it in.
        losses = result["attacker_losses"] + result["defender_losses"]
        assert -losses <= gained <= result["prizes"] - losses
    elif not any(step["label"].startswith("Scuttled") for step in report["steps"]):
        assert gained == 0


def check_points(report, before, after):
    do, result = report["procedure"], report["outcome"]
    gained = sum(n.treasury - before.nations[key].treasury for key, n in after.nations.items())
    assert all(nation.treasury >= 0 for nation in after.nations.values())
    if do == "economy.round":
        counted_twice = after.colonial_trade.spain if result["trade"] else 0
        assert gained == sum(result["points"].values()) + (result["trade"] or 0) - counted_twice
    else:
        assert gained == -result.get("cost", 0)


def check_forces(game):
    assert all(
        force.at in game.regions and (force.size or force.generals)
        for force in game.forces.values()
    )
    for key, battle in game.battles.items():
        assert len(set(battle.forces)) == len(battle.forces)
        assert {game.forces[force].at for force in battle.forces} == {key}


@pytest.mark.parametrize("seed", range(GAMES))
def test_random_commands_keep_the_game_valid(seed):
    rng = random.Random(seed)
    text = (EXAMPLES / f"{STARTS[seed % len(STARTS)]}.yaml").read_text("utf-8")
    game, played = load.load(text, "game.yaml"), 0
    while played < COMMANDS and not (before := game.states["campaign"]).game_over:
        is_due = rng.random() < (0.6 if battles_pending(before) or before.sea_battles else 0.25)
        do, names, facts = due(rng, before, game.rules) if is_due else at_will(rng, before)
        if do in ("campaign.move", "naval.convoy") and before.forces[names[0]].generals is None:
            continue
        request = Request(procedure(do), names, facts, seed=rng.getrandbits(32), auto=True)
        try:
            ruled = rule_on(request, Context(game, saves=True))
        except Refusal:
            assert not is_due or do == "campaign.result"
            continue
        game, played = ruled.after, played + 1
        check_pieces(ruled.report, before, game.states["campaign"])
        check_points(ruled.report, before, game.states["campaign"])
        check_squadrons(ruled.report, before, game.states["campaign"])
        check_generals(before, game.states["campaign"])
        check_forces(game.states["campaign"])

"""Each brigade's units, and the tests that they owe."""

from nap_cli.engine.order import order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.brigade.procedures import deploy
from nap_cli.games.brigade.state import BrigadeGame, Unit
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled


def status(game: BrigadeGame, rules: Rulebook) -> Status:
    listings = [
        Listing(
            name_in(game.brigades, key)
            + (f" ({titled(brigade.nation)})" if brigade.nation else ""),
            ("Unit", "Troops", "Formation", "In", "State"),
            [
                (k, u.troops, u.formation, u.in_ or "open", _state(game, u))
                for k, u in brigade.units.items()
            ],
        )
        for key, brigade in game.brigades.items()
    ]
    mixed = [key for key in game.brigades if _mixes_illegally(game, key, rules)]
    members = list(game.members())
    tests = [member.key for member in members if member.unit.test_due]
    unformed = [m.key for m in members if game.is_unformed(m.unit)]
    return Status(
        lines=[
            f"Turn {game.turn}" + (f", {game.year}" if game.year else ""),
            *(
                f"{name_in(game.brigades, key)} mixes line and column, but may not."
                for key in mixed
            ),
        ],
        listings=listings,
        due=[
            *(order("brigade.formation-test", k) for k in tests),
            order("brigade.end-turn"),
        ],
        fields={
            "brigade": {"turn": game.turn, "unformed": unformed, "tests_due": tests, "mixed": mixed}
        },
    )


def _mixes_illegally(game: BrigadeGame, key: str, rules: Rulebook) -> bool:
    if game.year is None or game.brigades[key].nation is None:
        return False
    facts = deploy.Facts(**deploy.deployment_facts(game, key))
    return len(set(facts.formations)) > 1 and not deploy.reason_to_mix(facts, rules[deploy.Rules])


def _state(game: BrigadeGame, unit: Unit) -> str:
    marks = {
        unit.morale: unit.morale != "steady",
        "recruits": unit.recruits,
        "on a road": unit.road,
        "on the move": unit.on_the_move,
        "unformed": game.is_unformed(unit),
        "test due": unit.test_due,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)

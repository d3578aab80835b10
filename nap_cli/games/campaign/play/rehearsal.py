"""A campaign as it stands, moved on to a phase that is still to come, for trying orders ahead."""

from attrs import evolve

from nap_cli.engine.play.progress import with_progress
from nap_cli.games.campaign.economy.procedures import production
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import maps_owners
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.turn_order import deciding_for
from nap_cli.rulebook.rulebook import Rulebook

_ENOUGH_ACTIVATIONS = 99


def in_phase(game: Campaign, rules: Rulebook, nation: str, part: str, *, later: bool) -> Campaign:
    """At this nation's politics, moves or buying, in this turn or the `later` one."""
    game = with_progress(next_month(game, rules) if later else game, pending=None, draft=())
    if part == "buying":
        treasury = game.nations[nation].treasury + income_due(game, rules, nation)
        # As when it is taken over, it then spends at once, without the round's dice.
        return with_nation(game, nation, treasury=treasury, produced=game.date, taken_over=True)
    if game.nations[nation].activations is None:
        game = with_nation(game, nation, activations=_ENOUGH_ACTIVATIONS)
    return with_progress(game, phase=part, nation=nation, side=deciding_for(game, nation))


def next_month(game: Campaign, rules: Rulebook) -> Campaign:
    """With nothing moved, tried or bought yet."""
    nations, fleets = game.nations.items(), (game.fleets or {}).items()
    return evolve(
        game,
        date=game.date and game.date.plus(rules[Calendar].months_per_turn),
        nations={key: evolve(one, tried=(), bought={}, activations=None) for key, one in nations},
        forces={key: evolve(one, moved=False) for key, one in game.forces.items()},
        fleets={key: evolve(one, sailed=0, halted=False) for key, one in fleets},
    )


def income_due(game: Campaign, rules: Rulebook, nation: str) -> int:
    """What the nation would collect as things stand, before it next buys."""
    has_collected = game.nations[nation].produced == game.date or game.nations[nation].taken_over
    return 0 if has_collected or not maps_owners(game) else production.forecast(game, rules, nation)

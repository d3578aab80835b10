"""What the players may keep on their board, but a led campaign must have in its file."""

from collections.abc import Iterator, Mapping

from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Force


def lacking(game: Campaign) -> Iterator[str]:
    """A sentence for each thing that play cannot go on without."""
    if game.date is None:
        yield "It needs a date: nap set date 1805-08"
    if not game.regions:
        yield "It needs its regions, with their borders."
    yield from _unlisted("", game.forces, game.fleets or {})
    for number, event in enumerate(game.schedule):
        if not event.done:
            yield from _unlisted(f"schedule.{number}.", event.forces, event.fleets)


def _unlisted(
    under: str, forces: Mapping[str, Force], fleets: Mapping[str, Fleet]
) -> Iterator[str]:
    for key, force in forces.items():
        if force.at is None or force.units is None or force.generals is None:
            yield f"{under}forces.{key} needs `at`, `units` and `generals`, where [] means none."
        elif any(general.command is None for general in force.generals):
            yield f"{under}forces.{key}: each general needs a `command`."
    for key, fleet in fleets.items():
        if fleet.at is None or fleet.squadrons is None:
            yield f"{under}fleets.{key} needs `at` and `squadrons`."

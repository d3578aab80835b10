"""Who may act now, by the sequence that the game keeps."""

from typing import Any

from nap_cli.engine.procedure import Scene
from nap_cli.games.battalion.state import BattalionGame, Phase, piece_names
from nap_cli.games.common.state_updates import name_in


def check_turn(scene: Scene[BattalionGame, Any], side: str | None, phase: Phase | None) -> None:
    """Refuses unless it is that side's turn and that phase. None stands for any."""
    game, now = scene.game, scene.game.sequence
    if game.is_over:
        scene.refuse("The game is over (battalion.phase).")
    if now and side and side != now.side:
        scene.refuse(f"It is the turn of {name_in(game.armies, now.side)} (battalion.phase).")
    if now and phase and phase != now.phase:
        scene.refuse(f"That belongs in the {phase} phase, not {now.phase} (battalion.phase).")


def check_order_of_moves(scene: Scene[BattalionGame, Any], key: str) -> None:
    """Unit by unit, brigade by brigade, each subcommander last, and all before any recovery."""
    game, now = scene.game, scene.game.sequence
    if now is None or now.phase != "activation":
        return
    names, brigade = piece_names(game), _brigade(game, key)
    brigades = [_brigade(game, mover) for mover in now.moved]
    if now.recovered:
        fault = "Recovery has begun, so the moves are over"
    elif key in now.moved[:-1]:
        fault = f"{names[key]} has finished its move"
    elif brigade != key and brigade in now.moved:
        fault = f"{names[brigade]} has moved, and he moves last in his brigade"
    elif brigade in brigades and brigade != brigades[-1]:
        fault = f"The brigade of {names[brigade]} has finished moving"
    else:
        return
    scene.refuse(f"{fault} (battalion.phase).")


def _brigade(game: BattalionGame, key: str) -> str:
    """An officer or an independent unit counts as a brigade under its own id."""
    entry = game.find(key)
    return (entry and entry.brigade) or key

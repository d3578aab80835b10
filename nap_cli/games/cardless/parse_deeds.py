"""From the words that a player typed to the deeds of an action."""

from collections.abc import Mapping, Sequence
from typing import Any

from nap_cli.errors import UsageError
from nap_cli.games.cardless.deeds import VERBS
from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import quoted
from nap_cli.text.matching import find, slug

# The rules' own names for two deeds.
_TWO_WORDS = {"force-march": "force-march", "declare-battle": "declare"}


def deeds_in(arguments: Sequence[str], game: CardlessGame) -> list[tuple[str, list[str]]]:
    """Each deed's verb and its other words. A deed may come in quotes, or word by word."""
    sections: list[Mapping[str, Any]] = [game.powers, game.provinces, game.armies, game.navy]
    names = {slug(n) for section in sections for k in section for n in (k, name_in(section, k))}
    phrases: list[list[str]] = []
    for argument in arguments:
        words = argument.split() or [""]
        verb = slug(words[0])
        ends_verb = bool(phrases) and slug(" ".join([*phrases[-1], verb])) in _TWO_WORDS
        begins = slug(argument) not in names and (
            verb in (*VERBS, *_TWO_WORDS, "force")
            or (len(words) > 1 and any(known.startswith(verb) for known in VERBS))
        )
        if not phrases or (begins and not ends_verb):
            phrases.append(words)
        else:
            phrases[-1] += words
    return [_deed(phrase, names) for phrase in phrases]


def _deed(phrase: list[str], names: set[str]) -> tuple[str, list[str]]:
    if (both := slug(" ".join(phrase[:2]))) in _TWO_WORDS:
        verb, words = _TWO_WORDS[both], phrase[2:]
    else:
        verbs = {verb: verb for verb in VERBS} | {"declare": "declare-battle"}
        verb = phrase[0] if phrase[0] in verbs else find(phrase[0], verbs, "the deeds")
        words = phrase[1:]
    for reading in (_names_joined(words, names), words):
        if len(reading) in VERBS[verb].words:
            return verb, reading
    raise UsageError(f"Write {quoted(' '.join(phrase))} as '{VERBS[verb].usage}'.")


def _names_joined(words: list[str], names: set[str]) -> list[str]:
    """The words, with each run that spells a name made one."""
    joined = []
    while words:
        runs = (n for n in range(len(words), 1, -1) if slug(" ".join(words[:n])) in names)
        length = next(runs, 1)
        joined.append(" ".join(words[:length]))
        words = words[length:]
    return joined

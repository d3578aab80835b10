"""Dice as players call them: face by face, run together, or as a total or so many hits."""

import re
from typing import Any

from nap_cli.dice.die import TOTAL, Called, Die, Reading
from nap_cli.errors import DiceError
from nap_cli.text.english import counted, listed, quoted
from nap_cli.text.matching import key_like

_CALL = re.compile(r"(total|hits?)[=:]([+-]?\d{1,9})|([+-]?\d{1,9})(hits?)", re.IGNORECASE)
_LEAST_RUN = 3  # so that 11 is never two ones
_MOST_WORK = 100_000


def split_typed(text: str) -> list[str]:
    """The faces, cards or calls in a line. `3 hits` and `total 7` are one each."""
    text = re.sub(r"(?<=\d)\s+(?=hits?\b(?!\s*[=:]))", "", text, flags=re.IGNORECASE)
    text = re.sub(r"\b(total|hits)\s*[=:]\s*|\b(total)\s+", r"\1\2=", text, flags=re.IGNORECASE)
    return re.findall(r"[^\s,;]+", text)


def take_faces(typed: list[Any], die: Die, count: int, needs: Reading | None) -> list[int]:
    """The faces of one roll, or as many as there are, taken from the front of what was typed."""
    faces: list[int] = []
    while typed and len(faces) < count:
        first = typed.pop(0)
        if type(first) is int and first in die.faces:
            faces.append(first)
        elif call := _CALL.fullmatch(_plain(first)):
            if faces:
                raise DiceError(f"{first} stands for a whole roll, so it cannot follow its faces.")
            word = "total" if (call[1] or "").lower() == "total" else "hits"
            return _called(die, count, needs, word, int(call[2] or call[3]))
        elif _is_run(die, _plain(first)):
            typed[:0] = _plain(first)
        else:
            faces.append(_face(die, first))
    return faces


def answered_faces(answer: str, die: Die, count: int, needs: Reading | None) -> list[int]:
    """A prompt asks for one roll, so there a number alone is its total."""
    typed = split_typed(answer)
    if needs is TOTAL and count > 1 and len(typed) == 1 and typed[0].lstrip("+-").isdecimal():
        is_faces = _is_run(die, typed[0]) and len(typed[0]) == count
        typed = typed if is_faces else [f"total={typed[0]}"]
    faces = take_faces(typed, die, count, needs)
    if typed or len(faces) < count:
        given = len(faces) + len(typed)
        hint = {"total": " Or type their total.", "hits": " Or type the hits, as in 2 hits."}
        other = hint[needs.word] if needs and count > 1 else ""
        raise DiceError(f"Type {counted(count, 'face')}, not {given}.{other}")
    return faces


def _plain(typed: object) -> str:
    return str(typed).strip().replace("−", "-").removesuffix(".0")


def _is_run(die: Die, text: str) -> bool:
    has_digits = die.name == "d10" or (die.faces[0] >= 0 and die.faces[-1] <= 9)
    return has_digits and len(text) >= _LEAST_RUN and text.isascii() and text.isdigit()


def _face(die: Die, typed: object) -> int:
    text = _plain(typed)
    face = int(text) if re.fullmatch(r"[+-]?\d{1,9}", text) else None
    face = {("d100", "00"): 100, ("d10", "0"): 10}.get((die.name, text), face)
    if face is not None and face in die.faces:
        return face
    if word := key_like(text, die.words):
        return die.faces[die.words.index(word)]
    is_run = isinstance(die.faces, range) or ".." in die.name
    faces = f"{die.faces[0]} to {die.faces[-1]}" if is_run else listed(sorted(set(die.faces)), "or")
    faces += f", or {listed(dict.fromkeys(die.words), 'or')}" if die.words else ""
    raise DiceError(f"A {die.name} shows {faces}, not {quoted(typed if face is None else face)}.")


def _called(die: Die, count: int, needs: Reading | None, word: str, value: int) -> list[int]:
    dice = f"{count if count > 1 else ''}{die.name}"
    if count == 1 and word == "total":
        return [_face(die, value)]
    if needs is None or needs.word != word:
        other = f", or its {needs.word}" if needs else ""
        raise DiceError(f"The rule needs each face of this {dice}{other}, not its {word}.")
    face_for = {int(needs.score(face)): face for face in die.faces}
    if (scores := _shared_out(value, count, sorted(face_for))) is None:
        raise DiceError(f"{dice} cannot give {word}={value}.")
    faces = Called(face_for[score] for score in scores)
    faces.call = f"{word}={value}"
    return faces


def _shared_out(value: int, count: int, scores: list[int]) -> list[int] | None:
    """So many of these scores that add up to the value."""
    if scores[-1] - scores[0] == len(scores) - 1:
        each, odd = divmod(value, count)
        fits = scores[0] * count <= value <= scores[-1] * count
        return [each + 1] * odd + [each] * (count - odd) if fits else None
    ways: dict[int, list[int]] = {0: []}
    for _ in range(count):
        if len(ways) * len(scores) * count > _MOST_WORK:
            raise DiceError("Give these dice face by face.")
        ways = {so_far + one: [*way, one] for so_far, way in ways.items() for one in scores}
    return ways.get(value)

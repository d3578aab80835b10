"""Several answers typed on one line, such as a stack's losses: `2 hill, 1 orange`."""

from collections.abc import Collection, Mapping, Sequence

from nap_cli.text.matching import words_of

_MOST_ANSWERS = 99
_SMALL_WORDS = ("and", "then", "on", "x")


class TypedAnswers:
    """Each count stands before its answer, or each after it.

    A word that is no answer to the first question may be one to a question that follows.
    """

    def __init__(self, typed: str, texts: Mapping[str, str], choice: str) -> None:
        """`texts` has the id of each answer to the first question, and its words as an order."""
        own = {word for answer in texts for word in words_of(answer)}
        verbs = {word for text in texts.values() for word in words_of(text)}
        skipped = {*verbs, *_SMALL_WORDS} - own
        words = [word for word in words_of(typed)[:_MOST_ANSWERS] if word not in skipped]
        self.left: list[tuple[str, str]] = []  # each answer, with its choice if that is known
        counts_first, count = bool(words) and words[0].isdecimal(), 1
        while words and not any(word.isdecimal() for word in texts):
            answer, length = _first_answer(words, texts)
            if answer or not words[0].isdecimal():
                self.left += [(answer, choice) if answer else (words[0], "")] * count
                count = 1
            elif counts_first:
                count = min(int(words[0][:3]), _MOST_ANSWERS)
            else:
                self.left[-1:] = self.left[-1:] * min(int(words[0][:3]), _MOST_ANSWERS)
            del words[:length]
        self.are_several = bool(self.left) and self.left[0][0] in texts
        self.are_several &= len(self.left) > 1 or any(map(str.isdecimal, words_of(typed)))

    def take(self, legal: Collection[str], choice: str) -> str | None:
        """The first answer that is left for this question, if any is."""
        for index, (answer, meant_for) in enumerate(self.left):
            if answer in legal and meant_for in ("", choice):
                del self.left[index]
                return answer
        return None


def _first_answer(words: Sequence[str], answers: Collection[str]) -> tuple[str | None, int]:
    """The longest answer that the words begin with, and how many it takes. It may be cut short."""
    for answer in sorted(answers, key=len, reverse=True):
        if words[: len(whole := words_of(answer))] == whole:
            return answer, len(whole)
    begun = [one for one in answers if words_of(one)[0].startswith(words[0])]
    return (begun[0] if len(begun) == 1 and not words[0].isdecimal() else None), 1

"""The least and the most that part of an expression can come to, without working out its odds."""

from nap_cli.dice.syntax import (
    COMPARISONS,
    DIVISIONS,
    OPERATORS,
    Clamp,
    Dice,
    Explode,
    Keep,
    Node,
)

ENDLESS = 10**9  # stands for the top of exploding dice


def bounds(node: Node) -> tuple[int, int]:
    """No total lies outside these, though not every total between them need be possible."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Dice):
        return _of_pool(node)
    found = bounds(node.first)
    for operator, operand, _ in node.steps:
        found = _of_operation(operator, found, bounds(operand))
    return found


def _of_pool(term: Dice) -> tuple[int, int]:
    faces = term.die.faces
    low, high = (faces[0], faces[-1]) if isinstance(faces, range) else (min(faces), max(faces))
    lowest, highest = low, high
    fewest, most = 0 if term.rolled_number else term.number, term.number
    for modifier in term.modifiers:
        if isinstance(modifier, Keep):
            fewest, most = (len(range(*modifier.window(size))) for size in (fewest, most))
        elif isinstance(modifier, Clamp):
            low, high = modifier.applied(low), modifier.applied(high)
        elif isinstance(modifier, Explode) and modifier.compounds:
            low, high = low + ENDLESS * min(0, lowest), high + ENDLESS * max(0, highest)
        else:
            low, high = min(low, lowest), max(high, highest)
            if isinstance(modifier, Explode):
                most *= 2 if modifier.once else ENDLESS
    corners = [number * face for number in (fewest, most) for face in (low, high)]
    return (0, most) if term.success else (min(corners), max(corners))


def _of_operation(operator: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    if operator in COMPARISONS:
        return 0, 1
    return extremes(operator, left, right)


def extremes(operator: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    """The bounds of a result, from those of its operands."""
    if operator == "abs":
        return max(0, left[0], -left[1]), max(map(abs, left))
    if operator == "%":
        return min(0, right[0] + 1), max(0, right[1] - 1)
    operands = list(right)
    if operator in DIVISIONS:  # a quotient is largest where the divisor is nearest zero
        operands += [unit for unit in (-1, 1) if right[0] <= unit <= right[1]]
        operands = [divisor for divisor in operands if divisor] or [1]
    corners = [OPERATORS[operator](end, other) for end in left for other in operands]
    return min(corners), max(corners)

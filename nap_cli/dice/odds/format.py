"""Exact chances as text, however many digits they have."""

from math import gcd


def fraction_text(numerator: int, denominator: int) -> str:
    """The reduced fraction, as in "3/8"; a whole number has no denominator."""
    common = gcd(numerator, denominator)
    if common == denominator:
        return _digits(numerator // common)
    return f"{_digits(numerator // common)}/{_digits(denominator // common)}"


def _digits(number: int) -> str:
    try:
        return str(number)
    except ValueError:
        # Python limits the digits of a printed int, but not those of a Decimal.
        from decimal import Decimal

        return str(Decimal(number))

"""Thresholds as exact fractions. In floats, 0.07 of 100 baskets would round up to 8."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from sqlmine.core.errors import InputError, flag

Threshold: TypeAlias = float | str | Decimal | Fraction

_NUMBER = r"[+-]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d{1,2})?|\d{1,40}/0*[1-9]\d{0,40}"


def support(given: Threshold) -> Fraction:
    share = number("min_support", given, "0.01 or 1%")
    if 0 < share <= 1:
        return share
    if share == 0:
        meant = " For everything that occurs at all, write --min-count 1."
    else:
        spellings = [f"--min-support {given}%"] * _could_be_percent(given, share)
        spellings += [f"--min-count {share}"] * (
            share > 1 and share.denominator == 1 and "%" not in str(given)
        )
        meant = f" Did you mean {' or '.join(spellings)}?" if spellings else ""
    raise InputError(f"--min-support is a share of the baskets, above 0 and at most 1, not {given}.{meant}")


def confidence(given: Threshold) -> Fraction:
    share = number("min_confidence", given, "0.5 or 50%")
    if 0 <= share <= 1:
        return share
    meant = f" Did you mean {given}% or {float(share / 100):g}?" if _could_be_percent(given, share) else ""
    raise InputError(f"--min-confidence is a share from 0 to 1, not {given}.{meant}")


def lift(given: Threshold) -> Fraction:
    ratio = number("min_lift", given, "1.5")
    if ratio < 0:
        raise InputError(f"--min-lift cannot be negative, as {given} is. A lift above 1 is more than chance.")
    return ratio


def number(parameter: str, given: Threshold, example: str) -> Fraction:
    """A float means the decimal that it prints as."""
    text = str(given).strip()
    digits = text.removesuffix("%").rstrip()
    if not re.fullmatch(_NUMBER, digits):
        meant = f" Did you mean {text.replace(',', '.')}?" if re.fullmatch(r"\d*,\d+", digits) else ""
        raise InputError(f"{flag(parameter)} takes a number such as {example}, not {text!r}.{meant}")
    return Fraction(digits) / (100 if text.endswith("%") else 1)


def _could_be_percent(given: Threshold, number: Fraction) -> bool:
    return 1 < number <= 100 and "%" not in str(given)


def in_whole_numbers(threshold: Fraction, largest_denominator: int) -> dict[str, int]:
    """The least fraction at or above `threshold` with a denominator this small.

    No ratio of such counts lies between the two, so it selects the same rules, and its products
    cannot overflow however many digits the threshold has.
    """
    nearest = threshold.limit_denominator(largest_denominator)
    numerator, denominator = nearest.numerator, nearest.denominator
    if nearest < threshold:  # take its successor in the Farey sequence
        residue = -pow(numerator, -1, denominator) % denominator
        successor = residue + (largest_denominator - residue) // denominator * denominator
        numerator, denominator = (1 + numerator * successor) // denominator, successor
    return {"numerator": numerator, "denominator": denominator}

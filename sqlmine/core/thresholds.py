"""Thresholds as exact fractions. In floats, 0.07 of 100 baskets would round up to 8."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from sqlmine.core.errors import InputError
from sqlmine.core.options import Option

Number: TypeAlias = float | str | Decimal | Fraction
# A Threshold where an option has a default, and that or None where it has none.
Exact = TypeVar("Exact", bound="Threshold | None")

_NUMBER = r"[+-]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d{1,2})?|\d{1,40}/0*[1-9]\d{0,40}"


class Threshold(Fraction):
    """A fraction that prints as its user wrote it."""

    text: str

    def __str__(self) -> str:
        return self.text

    @property
    def could_be_percent(self) -> bool:
        return 1 < self <= 100 and "%" not in self.text


@dataclass(eq=False, repr=False, kw_only=True)
class ThresholdOption(Option[Number | None, Exact]):
    """A float means the decimal that it prints as."""

    metavar: str = "SHARE"
    example: str = "0.5 or 50%"

    accepts = Number | None
    toml_types = (int, float, str)

    def convert(self, given: object) -> Any:
        text = str(given).strip()
        digits = text.removesuffix("%").rstrip()
        if not re.fullmatch(_NUMBER, digits):
            meant = f" Did you mean {text.replace(',', '.')}?" if re.fullmatch(r"\d*,\d+", digits) else ""
            raise InputError(f"{self.label} takes a number such as {self.example}, not {text!r}.{meant}")
        threshold = Threshold(Fraction(digits) / (100 if text.endswith("%") else 1))
        threshold.text = text
        self.require_in_range(threshold)
        return threshold

    def require_in_range(self, threshold: Threshold) -> None:
        raise NotImplementedError


@dataclass(eq=False, repr=False, kw_only=True)
class SupportOption(ThresholdOption[Threshold | None]):
    example: str = "0.01 or 1%"

    def require_in_range(self, share: Threshold) -> None:
        if 0 < share <= 1:
            return
        is_count = share > 1 and share.denominator == 1 and "%" not in share.text
        guesses = [f"--min-support {share}%"] * share.could_be_percent + [
            f"--min-count {int(share)}"
        ] * is_count
        meant = f" Did you mean {' or '.join(guesses)}?" if guesses else ""
        if share == 0:
            meant = " For everything that occurs at all, write --min-count 1."
        raise InputError(
            f"{self.label} is a share of the baskets, above 0 and at most 1, not {share}.{meant}"
        )


class ConfidenceOption(ThresholdOption[Threshold | None]):
    def require_in_range(self, share: Threshold) -> None:
        if not 0 <= share <= 1:
            meant = f" Did you mean {share}% or {float(share / 100):g}?" if share.could_be_percent else ""
            raise InputError(f"{self.label} is a share from 0 to 1, not {share}.{meant}")


@dataclass(eq=False, repr=False, kw_only=True)
class LiftOption(ThresholdOption[Threshold | None]):
    metavar: str = "RATIO"
    example: str = "1.5"

    def require_in_range(self, ratio: Threshold) -> None:
        if ratio < 0:
            raise InputError(
                f"{self.label} cannot be negative, as {ratio} is. A lift above 1 is more than chance."
            )


@dataclass(eq=False, repr=False, kw_only=True)
class ShareOption(ThresholdOption[Exact]):
    """Strictly between 0 and 1. `noun` says what it is."""

    noun: str

    def require_in_range(self, share: Threshold) -> None:
        if not 0 < share < 1:
            meant = f" Did you mean {share}%?" if 1 <= share < 100 and "%" not in share.text else ""
            raise InputError(f"{self.label} is {self.noun}, above 0 and below 1, not {share}.{meant}")


@dataclass(eq=False, repr=False, kw_only=True)
class AlphaOption(ShareOption[Exact]):
    metavar: str = "ALPHA"
    example: str = "0.05 or 5%"
    noun: str = "a significance level"


def in_whole_numbers(threshold: Fraction, largest_denominator: int) -> dict[str, int]:
    """The smallest fraction at or above `threshold` with a denominator this small.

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

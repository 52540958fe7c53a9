"""Packing attributes with few values into one integer, as its digits, so that they are counted together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.trees.attributes import Attribute

# Packing pays while many records have each value of a pack.
_MAX_PACK_SIZE = 1024
_RECORDS_PER_PACKED_VALUE = 64


@dataclass(frozen=True)
class Digit:
    """An attribute in a pack. Its code is pack // stride % arity + lowest."""

    attribute: Attribute
    # 0, which is the code of NULL, or 1 if it has no NULLs.
    lowest: int
    arity: int
    stride: int = 1


def pack_digits(digits: Sequence[Digit], records: int) -> list[list[Digit]]:
    """Fill one pack after another, starting with the attributes that have the fewest values."""
    max_size = min(records // _RECORDS_PER_PACKED_VALUE, _MAX_PACK_SIZE)
    packs: list[list[Digit]] = []
    size = 0
    for digit in sorted(digits, key=lambda digit: (digit.arity, digit.attribute.id)):
        if not packs or size * digit.arity > max_size:
            packs.append([])
            size = 1
        packs[-1].append(replace(digit, stride=size))
        size *= digit.arity
    return packs

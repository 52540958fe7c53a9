"""The classes of the target, and what --positive and --class-weight say of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from sqlmine.core.errors import InputError, LimitError, not_found
from sqlmine.core.quoting import Table
from sqlmine.sources.base import name_key
from sqlmine.steps import Run
from sqlmine.trees.encode.records import Schema
from sqlmine.trees.options import BALANCED, TreeOptions, class_and_weight

MAX_CLASSES = 1000


@dataclass(frozen=True)
class Classes:
    """Each list is in the order of the classes' codes."""

    table: Table
    names: list[str]
    counts: list[int]
    positive: int | None
    # With --class-weight, what a record of each class weighs. The average record weighs 1.
    weights: list[float] | None

    @property
    def records(self) -> int:
        return sum(self.counts)

    @property
    def positive_name(self) -> str | None:
        return None if self.positive is None else self.names[self.positive]


def find_classes(run: Run, records: Table, schema: Schema, options: TreeOptions) -> Classes:
    table = run.step("trees/encode/classes", records=records, is_text=schema.target_is_text)
    if table.rows > MAX_CLASSES:
        raise LimitError(
            f"--target {schema.target.name!r} has {table.rows:,} different values, past the limit of "
            f"{MAX_CLASSES:,} classes. A tree predicts a category: group the values first"
        )
    rows = run.fetch("trees/encode/class_names", classes=table)
    names, counts = [name for name, _ in rows], [count for _, count in rows]
    positive = None if options.positive is None else _code(options.positive, names, "--positive")
    if positive is not None and len(names) == 1:
        raise InputError(f"--positive needs two classes, and every training row has {names[0]!r}")
    return Classes(table, names, counts, positive, _weights(options.class_weight, names, counts))


def _weights(given: Sequence[str], names: Sequence[str], counts: Sequence[int]) -> list[float] | None:
    if not given:
        return None
    if BALANCED in given:
        weights = [1 / count for count in counts]
    else:
        named = {_code(label, names, "--class-weight"): w for label, w in map(class_and_weight, given)}
        weights = [named.get(code, 1) for code in range(len(names))]
    mean = sum(weight * (count / sum(counts)) for weight, count in zip(weights, counts, strict=True))
    return [weight / mean for weight in weights]


def _code(wanted: str, names: Sequence[str], option: str) -> int:
    """The class that is written so, or else the only one that means the same, as 1.0 does for 1."""
    if wanted in names:
        return names.index(wanted)
    alike = [code for code, name in enumerate(names) if _meaning(name) == _meaning(wanted)]
    if len(alike) == 1:
        return alike[0]
    raise not_found(f"{option}: no training row has the class {wanted!r}", wanted, "Classes", names)


def _meaning(name: str) -> Decimal | str:
    key = name_key(name)
    with suppress(InvalidOperation):
        if (number := Decimal({"true": "1", "false": "0"}.get(key, key))).is_finite():
            return number
    return key

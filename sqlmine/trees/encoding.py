"""Training records as integers, with several attributes packed into each column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.engines.base import Hint, Kind
from sqlmine.errors import InputError, LimitError, listed
from sqlmine.quoting import Sql, Table
from sqlmine.run import Run
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.records import Schema

MAX_CLASSES = 1000
MAX_CLASSES_WITH_THRESHOLDS = 200
# C4.5 shares a record among branches in whole units of this, so that sums are exact in any order.
_WEIGHT_UNIT = 2**20
_LARGEST_PACK = 1024
_RECORDS_PER_PACKED_VALUE = 256
_ID_LIKE_SHARE = 0.9
_ID_LIKE_FROM = 10


@dataclass(frozen=True)
class Digit:
    """An attribute's place in a pack. Its codes run from `lowest`, which is 0 if it has NULLs, else 1."""

    attribute: Attribute
    lowest: int
    arity: int
    stride: int = 1


@dataclass(frozen=True)
class Encoded:
    records: Table
    classes: Table
    values: Table
    digits: Table | None
    packs: list[list[Digit]]
    numbers: list[int]
    unit: int | None
    attributes: list[Attribute]
    unlabelled: int
    id_like: list[str]

    @property
    def pack_size(self) -> int:
        return max((pack[-1].stride * pack[-1].arity for pack in self.packs), default=1)


def encode(run: Run, records: Table, schema: Schema, empty: InputError) -> Encoded:
    """Reads `records` four times, in one snapshot."""
    with run.engine.transaction():
        labelled, unlabelled, filled, distinct = _count(run, records, schema)
        if not labelled:
            raise (
                InputError(f"no row has a value in --target {schema.target.name!r}") if unlabelled else empty
            )
        classes = _classes(run, records, schema)
        valued = [a for a in schema.attributes if a.test == "value"]
        described = [(a.id, schema.cell_number(a.column), a.reading == "number") for a in valued]
        values = run.step("trees/values", records=records, attributes=described)
        attributes = {attribute.id: attribute for attribute in schema.attributes}
        digits = [Digit(attribute, 0, 3) for attribute in schema.attributes if attribute.other is not None]
        for number, count, has_null, spells_booleans in run.fetch("trees/value_counts", values=values):
            digits.append(Digit(attributes[number], int(not has_null), count + has_null))
            distinct[number] = count
            filled[number] = 0 if not count else labelled - has_null
            if spells_booleans:  # so that a model from a file's TRUE knows a table's true
                attributes[number] = replace(attributes[number], reading="boolean")
        if not any(filled.values()):
            raise InputError(
                f"no usable attribute: every value is missing in {listed([c.name for c in schema.columns])}"
            )
        packs = _packed(digits, min(labelled // _RECORDS_PER_PACKED_VALUE, _LARGEST_PACK))
        is_shared = schema.algorithm == "c45" and min(filled.values()) < labelled
        unit = _WEIGHT_UNIT if is_shared else None
        encoded = run.step(
            "trees/encoded",
            Hint.JOINS_AS_WRITTEN,
            records=records,
            classes=classes,
            values=values,
            packs=[[_described(digit, schema) for digit in pack] for pack in packs],
            numbers=[(a.id, schema.cell_number(a.column)) for a in schema.numbers],
            unit=unit,
        )
    places = [(d.attribute.id, n, d.stride, d.arity, d.lowest) for n, pack in enumerate(packs) for d in pack]
    return Encoded(
        records=encoded,
        classes=classes,
        values=values,
        digits=run.step("trees/digits", digits=places) if places else None,
        packs=packs,
        numbers=[attribute.id for attribute in schema.numbers],
        unit=unit,
        attributes=list(attributes.values()),
        unlabelled=unlabelled,
        id_like=_id_like(attributes, distinct, labelled),
    )


def _count(run: Run, records: Table, schema: Schema) -> tuple[int, int, dict[int, int], dict[int, int]]:
    """Labelled records, the others, and by attribute its filled cells and its different values."""
    cells = [schema.cell_number(attribute.column) for attribute in schema.numbers]
    # Measurements all differ too, so only whole numbers can look like an id.
    numbers = [(number, schema.columns[number - 1].kind is Kind.NUMBER) for number in cells]
    every, labelled, *counts = run.fetch_one("trees/record_counts", records=records, numbers=numbers)
    ids = [attribute.id for attribute in schema.numbers]
    return (
        labelled,
        every - labelled,
        dict(zip(ids, counts[::2], strict=True)),
        dict(zip(ids, counts[1::2], strict=True)),
    )


def _classes(run: Run, records: Table, schema: Schema) -> Table:
    classes = run.step("trees/classes", records=records, is_text=schema.target_is_text)
    most = MAX_CLASSES_WITH_THRESHOLDS if schema.numbers else MAX_CLASSES
    if classes.rows > most:
        raise LimitError(
            f"--target {schema.target.name!r} has {classes.rows:,} different values, past the limit of {most:,} "
            "classes. A tree predicts a category: group the values first"
        )
    return classes


def _packed(digits: Sequence[Digit], largest: int) -> list[list[Digit]]:
    packs: list[list[Digit]] = []
    size = 0
    for digit in sorted(digits, key=lambda digit: (digit.arity, digit.attribute.id)):
        if not packs or size * digit.arity > largest:
            packs.append([])
            size = 1
        packs[-1].append(replace(digit, stride=size))
        size *= digit.arity
    return packs


def _described(digit: Digit, schema: Schema) -> dict[str, object]:
    attribute = digit.attribute
    return {
        "id": attribute.id,
        "stride": digit.stride,
        "lowest": digit.lowest,
        "is_number": attribute.reading == "number",
        "cell": schema.cell_number(attribute.column),
        "operator": None if attribute.other is None else Sql(attribute.test),
        "other_cell": None if attribute.other is None else schema.cell_number(attribute.other),
    }


def _id_like(attributes: Mapping[int, Attribute], distinct: Mapping[int, int], records: int) -> list[str]:
    least = max(_ID_LIKE_SHARE * records, _ID_LIKE_FROM)
    return [attributes[number].column for number in sorted(distinct) if distinct[number] >= least]

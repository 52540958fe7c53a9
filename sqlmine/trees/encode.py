"""Training records as integers, with several attributes packed into each column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.core.errors import InputError, LimitError, listed
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines.base import Kind
from sqlmine.steps import Run
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.reading import kind_of
from sqlmine.trees.records import Schema

MAX_CLASSES = 1000
MAX_CLASSES_WITH_THRESHOLDS = 200
# C4.5 shares a record among branches in whole units of this, so that sums are exact in any order.
_WEIGHT_UNIT = 2**20
# Planning time grows much faster than the number of joins, or of mentions of a wide view.
_COLUMNS_AT_ONCE = 64
_LARGEST_PACK = 1024
_RECORDS_PER_PACKED_VALUE = 64
_ID_LIKE_SHARE = 0.9
_ID_LIKE_FROM = 10


@dataclass(frozen=True)
class _Profile:
    values: int
    has_null: bool
    spells_booleans: bool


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
    def codes(self) -> int:
        """More than the code of any branch."""
        return max([3, *(digit.lowest + digit.arity for pack in self.packs for digit in pack)])

    @property
    def pack_size(self) -> int:
        return max((pack[-1].stride * pack[-1].arity for pack in self.packs), default=1)


def encode(run: Run, records: Table, schema: Schema, empty: InputError) -> Encoded:
    """Reads `records` four times, in one snapshot."""
    if len(schema.columns) > _COLUMNS_AT_ONCE:
        records = run.step("core/union_all", tables=[records])
    with run.engine.snapshot():
        every, labelled = run.fetch_one("trees/record_counts", records=records)
        if not labelled:
            raise InputError(f"no row has a value in --target {schema.target.name!r}") if every else empty
        classes = _classes(run, records, schema)
        described = [(a.id, kind_of(a.reading)) for a in schema.attributes if a.other is None]
        values = run.step("trees/values", records=records, attributes=described)
        profiles = {row[0]: _Profile(*row[1:]) for row in run.fetch("trees/value_counts", values=values)}
        if not any(profile.values for profile in profiles.values()):
            names = listed([column.name for column in schema.columns])
            raise InputError(f"no usable attribute: every value is missing in {names}")
        digits = [_digit(a, profiles.get(a.id)) for a in schema.attributes if a.test != "threshold"]
        packs = _packed(digits, min(labelled // _RECORDS_PER_PACKED_VALUE, _LARGEST_PACK))
        numbers = [attribute.id for attribute in schema.numbers]
        is_shared = schema.algorithm == "c45" and any(profile.has_null for profile in profiles.values())
        unit = _WEIGHT_UNIT if is_shared else None
        encoded = run.step(
            "trees/encoded",
            records=_coded(run, records, values, schema, profiles),
            classes=classes,
            packs=[[_described(digit, schema) for digit in pack] for pack in packs],
            numbers=numbers,
            unit=unit,
        )
    places = [(d.attribute.id, n, d.stride, d.arity, d.lowest) for n, pack in enumerate(packs) for d in pack]
    return Encoded(
        records=encoded,
        classes=classes,
        values=values,
        digits=run.step("trees/digits", digits=places) if places else None,
        packs=packs,
        numbers=numbers,
        unit=unit,
        # So that a model from a file's TRUE knows a table's true.
        attributes=[
            replace(a, reading="boolean") if a.id in profiles and profiles[a.id].spells_booleans else a
            for a in schema.attributes
        ],
        unlabelled=every - labelled,
        id_like=_id_like(schema, profiles, labelled),
    )


def _classes(run: Run, records: Table, schema: Schema) -> Table:
    classes = run.step("trees/classes", records=records, is_text=schema.target_is_text)
    most = MAX_CLASSES_WITH_THRESHOLDS if schema.numbers else MAX_CLASSES
    if classes.rows > most:
        raise LimitError(
            f"--target {schema.target.name!r} has {classes.rows:,} different values, past the limit of "
            f"{most:,} classes. A tree predicts a category: group the values first"
        )
    return classes


def _coded(
    run: Run, records: Table, values: Table, schema: Schema, profiles: Mapping[int, _Profile]
) -> Table:
    columns = [
        (a.id, kind_of(a.reading), profiles[a.id].has_null, a.test == "threshold")
        for a in schema.attributes
        if a.other is None
    ]
    is_compared = len(columns) < len(schema.attributes)
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        end = start + _COLUMNS_AT_ONCE
        cells = range(1 if is_compared else end + 1, len(columns) + 1)
        kept = ["label", *(f"cell_{n}" for n in cells), *(f"code_{n}" for n in range(1, start + 1))]
        make, earlier = run.step if end < len(columns) else run.view, records
        records = make(
            "trees/coded",
            records=earlier,
            values=values,
            kept=list(map(Name, kept)),
            columns=columns[start:end],
        )
        if start and end < len(columns):
            run.release(earlier)
    return records


def _digit(attribute: Attribute, profile: _Profile | None) -> Digit:
    if profile is None:  # a comparison: unknown, true or false
        return Digit(attribute, 0, 3)
    return Digit(attribute, int(not profile.has_null), profile.values + profile.has_null)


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
        "cell": schema.cell_number(attribute.column),
        "operator": None if attribute.other is None else Sql(attribute.test),
        "other_cell": None if attribute.other is None else schema.cell_number(attribute.other),
    }


def _id_like(schema: Schema, profiles: Mapping[int, _Profile], records: int) -> list[str]:
    least = max(_ID_LIKE_SHARE * records, _ID_LIKE_FROM)
    return [
        column.name
        for number, column in enumerate(schema.columns, 1)
        # Measurements all differ too.
        if profiles[number].values >= least and column.kind is not Kind.FLOAT
    ]

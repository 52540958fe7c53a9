"""Training records as integers, in the form that growth reads."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import SMALL_TABLE, Hint, Kind
from sqlmine.steps import Run
from sqlmine.trees.attribute_types import AttributeType
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.c45 import MAX_SHARING_BRANCHES
from sqlmine.trees.encode.classes import Classes, find_classes
from sqlmine.trees.encode.columns import COLUMNS_AT_ONCE, Profile, code_columns
from sqlmine.trees.encode.packs import Digit, pack_digits
from sqlmine.trees.encode.records import Schema
from sqlmine.trees.options import TreeOptions

# What a record weighs where C4.5 may divide it, or its class has a weight. Its fractions are then
# integers, whose sums are exact.
_WEIGHT_UNIT = 2**20
_ID_LIKE_SHARE = 0.9
_ID_LIKE_FROM = 10


@dataclass(frozen=True)
class Encoded:
    records: Table
    classes: Classes
    # How many classes `records` has.
    class_count: int
    # As `Coded` has them.
    values: Table | None
    sorted_values: dict[AttributeType, list[Table]]
    digits: Table | None
    packs: list[list[Digit]]
    # The ids of the attributes that are split at a threshold.
    numbers: list[int]
    # Those of them with a value that several records have.
    repeating: list[int]
    # The weight of one whole record.
    unit: int
    # With class weights, what a whole record of each class weighs in the place of `unit`.
    class_units: list[int] | None
    # A record may lack a value, and then goes down every branch.
    is_divisible: bool
    # It may do so at a split that has more than MAX_SHARING_BRANCHES.
    may_pool: bool
    attributes: list[Attribute]
    unlabelled: int
    id_like: list[str]

    @property
    def is_weighted(self) -> bool:
        """The records have a column of weights."""
        return self.unit > 1

    @property
    def rows_per_weight(self) -> list[float] | None:
        """By class, the factor that takes its weight out again."""
        return [self.unit / unit for unit in self.class_units] if self.class_units else None

    @property
    def attribute_ids(self) -> int:
        """More than the id of any attribute."""
        return len(self.attributes) + 1

    @property
    def codes(self) -> int:
        """More than the code of any branch."""
        return max([3, *(digit.lowest + digit.arity for pack in self.packs for digit in pack)])

    @property
    def pack_size(self) -> int:
        return max((pack[-1].stride * pack[-1].arity for pack in self.packs), default=1)


def encode(run: Run, records: Table, schema: Schema, options: TreeOptions, empty: InputError) -> Encoded:
    """Reads `records` several times: in one snapshot, or from a copy."""
    # A table that is dropped inside a snapshot keeps its memory until the end of it.
    is_copied = len(schema.columns) > COLUMNS_AT_ONCE or bool(schema.numbers)
    if is_copied:
        records = run.step("core/union_all", tables=[records])
    hint = Hint.FREE_MEMORY if is_copied and records.rows > SMALL_TABLE else Hint.NONE
    with run.engine.hinted(hint) if is_copied else run.engine.snapshot():
        all_rows, labelled = run.fetch_one("trees/encode/record_counts", records=records)
        if not labelled:
            raise InputError(f"no row has a value in --target {schema.target.name!r}") if all_rows else empty
        classes = find_classes(run, records, schema, options)
        coded = code_columns(run, records, schema, labelled, is_copy=is_copied)
        profiles = coded.profiles
        if not any(profile.values for profile in profiles.values()):
            names = listed([column.name for column in schema.columns])
            raise InputError(f"no usable attribute: every value is missing in {names}")
        is_divisible = schema.algorithm.distributes_missing and any(p.has_null for p in profiles.values())
        # Records that are pooled at a wide split lack every value.
        may_pool = is_divisible and any(
            profiles[a.id].has_null and profiles[a.id].values > MAX_SHARING_BRANCHES
            for a in schema.attributes
            if a.test == "value"
        )
        digits = [_digit(a, profiles.get(a.id), may_pool) for a in schema.attributes if a.test != "threshold"]
        packs = pack_digits(digits, labelled)
        numbers = [attribute.id for attribute in schema.numbers]
        # A tree for scores is grown on the true shares of the classes.
        weights = classes.weights if classes.positive is None else None
        unit = _WEIGHT_UNIT if is_divisible or weights else 1
        class_units = [max(round(weight * unit), 1) for weight in weights] if weights else None
        encoded = run.step(
            "trees/encode/encoded",
            records=coded.records,
            classes=classes.table,
            packs=[[_described(digit, schema) for digit in pack] for pack in packs],
            numbers=numbers,
            unit=unit,
            class_units=class_units,
        )
    run.release(*reversed(coded.stages))
    layout = [(d.attribute.id, n, d.stride, d.arity, d.lowest) for n, pack in enumerate(packs) for d in pack]
    return Encoded(
        records=encoded,
        classes=classes,
        class_count=len(classes.names),
        values=coded.values,
        sorted_values=coded.sorted_values,
        digits=run.step("trees/encode/digits", digits=layout) if layout else None,
        packs=packs,
        numbers=numbers,
        repeating=[number for number in numbers if profiles[number].has_repeats],
        unit=unit,
        class_units=class_units,
        is_divisible=is_divisible,
        may_pool=may_pool,
        # So that a model from a file's TRUE knows a table's true.
        attributes=[
            replace(a, type="boolean") if a.id in profiles and profiles[a.id].is_boolean_text else a
            for a in schema.attributes
        ],
        unlabelled=all_rows - labelled,
        id_like=_id_like(schema, profiles, labelled),
    )


def _digit(attribute: Attribute, profile: Profile | None, needs_null: bool) -> Digit:
    if profile is None:  # a comparison: unknown, true or false
        return Digit(attribute, 0, 3)
    has_null = needs_null or profile.has_null
    return Digit(attribute, int(not has_null), profile.values + has_null)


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


def _id_like(schema: Schema, profiles: Mapping[int, Profile], records: int) -> list[str]:
    min_values = max(_ID_LIKE_SHARE * records, _ID_LIKE_FROM)
    return [
        column.name
        for number, column in enumerate(schema.columns, 1)
        # Measurements all differ too.
        if profiles[number].values >= min_values and column.kind is not Kind.FLOAT
    ]

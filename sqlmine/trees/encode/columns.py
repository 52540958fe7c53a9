"""Replacing the cells of the records by integers: a code for each value, and a rank for each number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sqlmine.core.quoting import Name, Table
from sqlmine.steps import Run
from sqlmine.trees.attribute_types import NUMERIC, AttributeType, value_column
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.encode.records import Schema

# Planning time grows much faster than the number of joins, or of mentions of a wide view.
COLUMNS_AT_ONCE = 64
# A join holds all of a column's values in memory, and a sort too. With more than this many, the numeric
# columns take turns. Each turn copies the records, so there are only a few.
_VALUES_AT_ONCE = 500_000
_MAX_TURNS = 10
# How many values a row of trees/encode/sorted_values holds.
BLOCK_SIZE = 1024


@dataclass(frozen=True)
class Profile:
    values: int
    has_null: bool
    is_boolean_text: bool = False
    has_repeats: bool = False


@dataclass
class Coded:
    """`records` is in the form of trees/encode/coded, with a code for every column."""

    records: Table
    # Of the attributes that are not split at a threshold, if there are any.
    values: Table | None = None
    # Of the others, by their type.
    sorted_values: dict[AttributeType, list[Table]] = field(default_factory=dict)
    profiles: dict[int, Profile] = field(default_factory=dict)
    # The tables and views that only `records` needs, in the order in which they were made.
    stages: list[Table] = field(default_factory=list)


def code_columns(run: Run, records: Table, schema: Schema, labelled: int, *, is_copy: bool) -> Coded:
    """The joins of several groups of columns are left to one statement, while they are few and small.

    If `records` `is_copy`, it is used up.
    """
    coded, stored, done = Coded(records, stages=[records] * is_copy), records, set[int]()
    columns = [attribute for attribute in schema.attributes if attribute.other is None]
    is_compared = len(columns) < len(schema.attributes)
    categorical = [attribute for attribute in columns if attribute.test != "threshold"]
    if categorical:
        described = [(a.id, value_column(a.type)) for a in categorical]
        coded.values = run.step("trees/encode/values", records=records, attributes=described)
        for number, *profile in run.fetch("trees/encode/value_profiles", values=coded.values):
            coded.profiles[number] = Profile(*profile)
    joins = joined_values = 0
    for group in [*_number_groups(schema.numbers, labelled), *_groups(categorical, COLUMNS_AT_ONCE)]:
        is_ranked = group[0].test == "threshold"
        values = _rank(run, coded, stored, group) if is_ranked else coded.values
        kept = ["label", *(f"code_{number}" for number in sorted(done))]
        done.update(attribute.id for attribute in group)
        kept += [f"cell_{a.id}" for a in columns if is_compared or a.id not in done]
        joins += len(group)
        joined_values += sum(coded.profiles[attribute.id].values for attribute in group)
        is_stored = len(done) < len(columns) and (joins >= COLUMNS_AT_ONCE or joined_values > _VALUES_AT_ONCE)
        coded.records = (run.step if is_stored else run.view)(
            "trees/encode/coded",
            records=coded.records,
            values=values,
            kept=list(map(Name, kept)),
            columns=[
                (a.id, coded.profiles[a.id].has_null, None if is_ranked else value_column(a.type))
                for a in group
            ],
        )
        if is_stored:
            run.release(*reversed(coded.stages))
            stored, coded.stages, joins, joined_values = coded.records, [], 0, 0
        coded.stages.append(coded.records)
    return coded


def _rank(run: Run, coded: Coded, records: Table, group: Sequence[Attribute]) -> Table:
    ranks = run.step("trees/encode/ranks", records=records, attributes=[attribute.id for attribute in group])
    coded.stages.append(ranks)
    sorted_values = run.step("trees/encode/sorted_values", ranks=ranks, block_size=BLOCK_SIZE)
    coded.sorted_values.setdefault(group[0].type, []).append(sorted_values)
    for number, values, has_null, has_repeats in run.fetch("trees/encode/rank_profiles", ranks=ranks):
        coded.profiles[number] = Profile(values, has_null, has_repeats=bool(has_repeats))
    return ranks


def _number_groups(numbers: Sequence[Attribute], records: int) -> Iterator[Sequence[Attribute]]:
    size = max(_VALUES_AT_ONCE // records, -(-len(numbers) // _MAX_TURNS), 1)
    for number_type in NUMERIC:
        yield from _groups([a for a in numbers if a.type == number_type], min(size, COLUMNS_AT_ONCE))


def _groups(attributes: Sequence[Attribute], size: int) -> list[Sequence[Attribute]]:
    return [attributes[start : start + size] for start in range(0, len(attributes), size)]

"""Choosing the target and the attributes, and reading them from the source."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.core.errors import InputError, LimitError, listed
from sqlmine.core.quoting import Table
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Relation, Source
from sqlmine.steps import Run
from sqlmine.trees.algorithm import Algorithm
from sqlmine.trees.attribute_types import (
    DECIMALS_FROM,
    DECIMALS_UNTIL,
    AttributeType,
    describe_cell,
    may_outgrow_doubles,
    type_of,
)
from sqlmine.trees.attributes import Attribute, attributes_of
from sqlmine.trees.c45 import C45, C45_FOR_SCORES
from sqlmine.trees.id3 import ID3
from sqlmine.trees.options import TreeOptions

MAX_ATTRIBUTES = 800


@dataclass(frozen=True)
class Schema:
    """What the columns of trees/encode/records mean. Attribute n is the column in cell n."""

    target: Column
    columns: list[Column]
    attributes: list[Attribute]
    algorithm: Algorithm
    # The decimal mark, or the order of day and month, of the columns in which a file showed one.
    formats: Mapping[str, str]
    # The columns of a file that are text only because their numbers have leading zeros.
    padded_numbers: Sequence[str]

    def cell_number(self, column: str) -> int:
        return next(number for number, each in enumerate(self.columns, 1) if each.name == column)

    @property
    def numbers(self) -> list[Attribute]:
        return [attribute for attribute in self.attributes if attribute.test == "threshold"]

    @property
    def target_is_text(self) -> bool:
        return self.target.kind is Kind.TEXT


def read_records(run: Run, source: Source, options: TreeOptions) -> tuple[Table, Schema]:
    if options.target is None:
        raise InputError(f"name the column to predict with --target. Columns: {listed(source.column_names)}")
    target = source.column(options.target, "--target")
    if target.is_list:
        raise InputError(f"--target {target.name!r} holds lists, and a class is one value")
    relation = source.select(run, values=[target, *_attribute_columns(run, source, target, options)])
    target_field, *fields = relation.fields
    columns = [field.column for field in fields]
    algorithm = _algorithm(run, options, columns)
    types = _attribute_types(run, relation)
    attributes = attributes_of(
        {c.name: types[c.name] for c in columns},
        algorithm,
        compared=options.compare_columns,
    )
    if len(attributes) > MAX_ATTRIBUTES:
        raise LimitError(
            f"{len(attributes):,} attributes, comparisons included, are past the limit "
            f"of {MAX_ATTRIBUTES}: choose fewer columns with --attributes or --exclude"
        )
    missing = options.missing
    target_cell, *cells = (
        describe_cell(f.alias, types[f.column.name], missing, f.column) for f in relation.fields
    )
    records = run.view("trees/encode/records", source=relation.table, target=target_cell, columns=cells)
    return records, Schema(
        target_field.column, columns, attributes, algorithm, relation.formats, relation.padded_numbers
    )


def _algorithm(run: Run, options: TreeOptions, columns: Sequence[Column]) -> Algorithm:
    if options.algorithm == ID3.name:
        return ID3
    if options.positive is not None:
        return C45_FOR_SCORES
    if options.algorithm == C45.name:
        return C45
    if any(column.is_numeric for column in columns):
        algorithm, reason = C45, "some attributes are numeric"
    else:
        algorithm, reason = ID3, "no attribute is numeric"
    run.notes.append(f"Chose {algorithm.name}, because {reason}.")
    return algorithm


def _attribute_types(run: Run, relation: Relation) -> dict[str, AttributeType]:
    """By each column's type; but exact numbers that a double would round are read as decimals."""
    types = {field.column.name: type_of(field.column) for field in relation.fields}
    if wide := [field for field in relation.fields if may_outgrow_doubles(field.column)]:
        largest = run.fetch_one(
            "trees/encode/magnitudes", source=relation.table, columns=[f.alias for f in wide]
        )
        for field, magnitude in zip(wide, largest, strict=True):
            if DECIMALS_FROM <= (magnitude or 0) < DECIMALS_UNTIL:
                types[field.column.name] = "decimal"
    return types


def _attribute_columns(run: Run, source: Source, target: Column, options: TreeOptions) -> list[Column]:
    """In the source's order, which breaks ties."""
    wanted = _named(source, options.attributes, "--attributes")
    if target in wanted:
        raise InputError(f"--attributes names the target, {target.name!r}")
    excluded = [target, *_named(source, options.exclude, "--exclude")]
    chosen = [
        column for column in source.columns if column in (wanted or source.columns) and column not in excluded
    ]
    chosen = chosen if wanted else source.without_index(run, chosen)
    if lists := [column.name for column in chosen if column.is_list]:
        run.notes.append(f"Left out for holding lists: {listed(lists)}.")
    usable = [column for column in chosen if not column.is_list]
    if not usable:
        raise InputError(
            f"no usable attribute in {source.label}: a tree needs a column besides {target.name!r}"
        )
    return usable


def _named(source: Source, given: Sequence[str], option: str) -> Sequence[Column]:
    """Columns given one by one, or separated by commas."""
    return [
        source.column(name, option)
        for text in given
        for name in ([text] if text in source.column_names else text.split(","))
    ]

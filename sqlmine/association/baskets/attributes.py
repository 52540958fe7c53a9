"""`--shape attributes`: each cell of a record is the item column=value."""

from sqlmine.association.baskets.rows import BasketRows, Chosen, numbered
from sqlmine.core.quoting import Text
from sqlmine.engines.base import Kind
from sqlmine.steps import Run


def attribute_rows(run: Run, selection: Chosen, bin_count: int) -> BasketRows:
    records = numbered(run, selection).table
    bins = {
        field: run.step(
            "association/baskets/bins",
            source=records,
            column=field.alias,
            is_float=field.column.kind is Kind.FLOAT,
            bins=bin_count,
        )
        for field in selection.fields
        if field.column.is_numeric
    }
    columns = [
        {"alias": field.alias, "prefix": Text(f"{field.column.name}="), "bins": bins.get(field)}
        for field in selection.fields
    ]
    labels = sorted(run.fetch("association/baskets/bin_labels", bins=list(bins.values()))) if bins else []
    return selection.as_rows(
        run.view(
            "association/baskets/attribute_rows",
            records=records,
            columns=columns,
            carried=selection.aliases(),
        ),
        bins={
            field.column.name: [label for position, label in labels if position == number]
            for number, field in enumerate(bins)
        },
    )

"""Reading the baskets that a model is applied to."""

from dataclasses import dataclass

from sqlmine.association.baskets.encode import with_one_spelling
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.recommend.model import Model
from sqlmine.core.quoting import Table
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Source
from sqlmine.steps import Run


@dataclass(frozen=True)
class SourceBaskets:
    rows: Table
    count: int
    entries: int


def read_baskets(run: Run, source: Source, shaped: BasketRows) -> SourceBaskets:
    # Items keep their spelling, since the rules may have chosen another than these rows would.
    rows = with_one_spelling(run, source, shaped, of_items=False)
    baskets, entries, rows_without_key = run.fetch_one(
        "association/baskets/totals", rows=rows, keys=shaped.whole_keys
    )
    if not entries:
        raise source.empty()
    if rows_without_key:
        run.notes.append(f"Rows left out for having no basket key: {rows_without_key:,}.")
    return SourceBaskets(rows, baskets, entries)


def segment_column(source: Source, name: str | None) -> dict[str, Column]:
    """As `basket_rows` carries it."""
    return {} if name is None else {"segment": source.column(name, "--segment")}


def item_rule(rows: BasketRows) -> dict[str, object]:
    """What the macro counts_as_item takes."""
    return {"is_text": rows.item_kind is Kind.TEXT, "is_float": rows.item_kind is Kind.FLOAT, "excluded": []}


def no_shared_item(source: Source, model: Model) -> str:
    return f"No item of {source.label} is in a rule of {model.name}. Check --item."

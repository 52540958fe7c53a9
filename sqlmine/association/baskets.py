"""The baskets that a run mines: how many there are, and their items as integers."""

from dataclasses import dataclass
from typing import Any

from sqlmine.association.options import BasketOptions, ItemsetOptions
from sqlmine.association.shapes import BasketRows
from sqlmine.engines.base import Hint, Kind
from sqlmine.errors import InputError
from sqlmine.options import as_texts
from sqlmine.quoting import Table, Text
from sqlmine.sources.base import Source
from sqlmine.steps import Run


@dataclass(frozen=True)
class Baskets:
    rows: Table
    keys: int
    item_rule: dict[str, Any]
    count: int
    entries: int
    min_count: int
    rows_without_key: int
    oversized: int


def count_baskets(
    run: Run, source: Source, shaped: BasketRows, options: BasketOptions, mining: ItemsetOptions
) -> Baskets:
    rows, keys, excluded = shaped.table, shaped.keys, as_texts(options.exclude_item)
    item_rule = {
        "is_text": shaped.item_kind is Kind.TEXT,
        "is_float": shaped.item_kind is Kind.FLOAT,
        "excluded": [Text(item) for item in excluded],
    }
    with source.blamed():
        count, entries, rows_without_key = map(int, run.fetch_one("baskets/totals", rows=rows, keys=keys))
    if not count and rows_without_key:
        raise InputError(f"nothing to mine in {source.label}: no row has a basket key")
    if not count:
        raise source.empty()
    if excluded:
        present = run.fetch("baskets/items_present", rows=rows, items=item_rule["excluded"])
        absent = [item for item in excluded if (item,) not in present]
        run.notes += [f"--exclude-item {item!r} is not among the items." for item in absent]
    oversized = 0
    if most := options.max_basket_size:
        left_out = run.step("baskets/oversized", rows=rows, keys=keys, item_rule=item_rule, most=most)
        rows = run.view("baskets/rows_kept", rows=rows, left_out=left_out, keys=keys)
        oversized = left_out.rows
        if oversized == count:
            raise InputError(
                f"nothing to mine in {source.label}: every basket is over --max-basket-size {most}"
            )
    count -= oversized
    return Baskets(
        rows, keys, item_rule, count, entries, mining.least_count(count), rows_without_key, oversized
    )


def encode_items(run: Run, baskets: Baskets, *, rarest_first: bool) -> Table:
    return run.step(
        "baskets/items",
        rows=baskets.rows,
        keys=baskets.keys,
        item_rule=baskets.item_rule,
        min_count=baskets.min_count,
        rarest_first=rarest_first,
    )


def as_lists(run: Run, baskets: Baskets, items: Table) -> Table:
    return run.step_in_parts(
        "baskets/lists",
        Hint.NONE,
        run.engine.parts_for(baskets.entries),
        rows=baskets.rows,
        keys=baskets.keys,
        items=items,
    )


def as_masks(run: Run, baskets: Baskets, items: Table) -> Table:
    return run.step("baskets/masks", rows=baskets.rows, keys=baskets.keys, items=items)

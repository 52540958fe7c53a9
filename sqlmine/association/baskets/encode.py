"""The baskets that a run mines: how many there are, and their items as integers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.association.baskets.options import BasketOptions
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.engines.base import Hint, Kind
from sqlmine.sources.base import Source
from sqlmine.steps import Run

# They have 20,000 pairs.
_COMMONEST_ITEMS = 200
# Repeated rows inflate the estimate, so it never asks for more than one basket in so many.
_COMMON = 100


@dataclass(frozen=True)
class Baskets:
    """With `segments` (association/baskets/segments/sizes), `min_count` is the lowest of theirs.

    With a `taxonomy` (association/baskets/products/taxonomy), a row also stands for its item's categories.
    """

    rows: Table
    keys: int
    item_rule: dict[str, Any]
    count: int
    entries: int
    min_count: int
    rows_without_key: int
    oversized: int
    segments: Table | None = None
    taxonomy: Table | None = None
    mined_segments: int | None = None
    skipped_segments: list[str] | None = None

    @property
    def left_out(self) -> list[str]:
        """Notes on what does not count."""
        counts = {
            "Rows left out for having no basket key": self.rows_without_key,
            "Baskets left out by --max-basket-size": self.oversized,
        }
        return [f"{what}: {count:,}." for what, count in counts.items() if count]

    @property
    def has_text_items(self) -> bool:
        return bool(self.taxonomy or self.item_rule["is_text"])


def count_baskets(
    run: Run,
    source: Source,
    shaped: BasketRows,
    options: BasketOptions,
    minimum_count: Callable[[int], int],
    key: str = "basket key",
) -> Baskets:
    rows, keys = with_one_spelling(run, source, shaped), shaped.keys
    excluded = as_spelled(run, source, shaped, rows, options.exclude_item)
    item_rule = {
        "is_text": shaped.item_kind is Kind.TEXT,
        "is_float": shaped.item_kind is Kind.FLOAT,
        "excluded": [Text(item) for item in excluded],
    }
    with source.error_context():
        count, entries, rows_without_key = map(
            int, run.fetch_one("association/baskets/totals", rows=rows, keys=keys)
        )
    if not count and rows_without_key:
        raise InputError(f"nothing to mine in {source.label}: no row has a {key}")
    if not count:
        raise source.empty()
    if excluded:
        present = run.fetch(
            "association/baskets/items_present", rows=rows, column=Name("item"), items=item_rule["excluded"]
        )
        absent = [item for item in excluded if (item,) not in present]
        run.notes += [f"--exclude-item {item!r} is not among the items." for item in absent]
    oversized = 0
    if limit := options.max_basket_size:
        whole = shaped.whole_keys
        left_out = run.step(
            "association/baskets/oversized", rows=rows, keys=whole, item_rule=item_rule, limit=limit
        )
        rows = run.view("association/baskets/rows_kept", rows=rows, left_out=left_out, keys=whole)
        oversized = left_out.rows
        # Segments count their baskets themselves.
        count -= oversized if whole == keys else 0
        if not count:
            raise InputError(
                f"nothing to mine in {source.label}: every basket is over --max-basket-size {limit}"
            )
    return Baskets(rows, keys, item_rule, count, entries, minimum_count(count), rows_without_key, oversized)


def with_one_spelling(run: Run, source: Source, shaped: BasketRows, *, of_items: bool = True) -> Table:
    """The rows, with one spelling for the values that their column calls equal, such as Milk and milk."""
    by_name = {column.name: column for column in source.columns}
    origins = {f"basket_{number}": by_name[name] for number, name in enumerate(shaped.key_names, 1)}
    origins |= shaped.carried
    if "segment" in origins:
        origins[f"basket_{shaped.whole_keys}"] = origins["segment"]
    if of_items and shaped.item_name:
        origins["item"] = by_name[shaped.item_name]
    comparisons = {name: Sql(column.compared_as) for name, column in origins.items() if column.compared_as}
    if not comparisons:
        return shaped.table
    columns = [
        (Name(c.name), Sql(c.type_name), comparisons.get(c.name)) for c in run.engine.columns(shaped.table)
    ]
    return run.step("engines/postgres/one_spelling", rows=shaped.table, columns=columns)


def as_spelled(run: Run, source: Source, shaped: BasketRows, rows: Table, names: Sequence[str]) -> list[str]:
    """The items that an option names, as `with_one_spelling` spells them in `rows`."""
    compared_as = next((c.compared_as for c in source.columns if c.name == shaped.item_name), None)
    if not names or not compared_as:
        return list(names)
    found: dict[str, str] = dict(
        run.fetch(
            "engines/postgres/spellings",
            rows=rows,
            names=list(map(Text, names)),
            compared_as=Sql(compared_as),
        )
    )
    return [found.get(name, name) for name in names]


def count_items(run: Run, baskets: Baskets) -> Table:
    return run.step(
        "association/baskets/item_counts",
        rows=baskets.rows,
        keys=baskets.keys,
        is_segmented=bool(baskets.segments),
    )


def above_chance_pairs(run: Run, baskets: Baskets, counts: Table) -> Baskets:
    """With a minimum count that, by chance alone, few pairs but those of the commonest items would reach."""
    if baskets.segments or counts.rows < _COMMONEST_ITEMS:
        return baskets
    values = {"rows": baskets.rows, "keys": baskets.keys, "counts": counts, "rank": _COMMONEST_ITEMS}
    [by_chance] = run.fetch_one("association/baskets/chance_pair_count", **values)
    return replace(baskets, min_count=max(baskets.min_count, min(by_chance, baskets.count // _COMMON)))


def encode_items(run: Run, baskets: Baskets, counts: Table, *, rarest_first: bool) -> Table:
    """`counts` is what `count_items` gave."""
    return run.step(
        "association/baskets/items",
        counts=counts,
        item_rule=baskets.item_rule,
        baskets=baskets.count,
        min_count=baskets.min_count,
        segments=baskets.segments,
        taxonomy=baskets.taxonomy,
        rarest_first=rarest_first,
    )


def entries_of(run: Run, baskets: Baskets, items: Table) -> dict[str, object]:
    """What the macros in association/baskets/_macros need to turn rows into these items' ids."""
    is_segmented = bool(baskets.segments)
    ids = baskets.taxonomy and run.subquery(
        "association/baskets/extended_ids", taxonomy=baskets.taxonomy, items=items, is_segmented=is_segmented
    )
    return {"rows": baskets.rows, "keys": baskets.keys, "ids": ids or items, "is_segmented": is_segmented}


def in_lists(run: Run, template: str, baskets: Baskets, items: Table, **values: object) -> Table:
    """A step that collects each basket's entries, in as many partitions as the memory needs."""
    partitions = run.engine.partitions_for(baskets.entries)
    return run.step_in_partitions(
        template, Hint.NONE, partitions, entries=entries_of(run, baskets, items), **values
    )


def as_lists(run: Run, baskets: Baskets, items: Table, first_common: int | None = None) -> Table:
    return in_lists(run, "association/baskets/lists", baskets, items, first_common=first_common)


def as_masks(run: Run, baskets: Baskets, items: Table, layout: dict[str, int]) -> Table:
    return run.step("association/baskets/masks", entries=entries_of(run, baskets, items), layout=layout)

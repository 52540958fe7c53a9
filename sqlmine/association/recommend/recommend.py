"""`recommend`: the best next items for one basket, or for every basket of a source."""

from dataclasses import replace
from typing import Any

from sqlmine.association.baskets.encode import with_one_spelling
from sqlmine.association.baskets.products import as_codes
from sqlmine.association.baskets.shapes import BasketRows, basket_rows
from sqlmine.association.itemsets.containment import search_for
from sqlmine.association.options import BasketOptions
from sqlmine.association.recommend.offers import COLUMNS, Model, OfferOptions, find_model
from sqlmine.core.call import Call
from sqlmine.core.clock import Clock
from sqlmine.core.errors import InputError, flag, listed, not_found
from sqlmine.core.options import RunOptions, as_texts
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.trace import open_trace
from sqlmine.engines import choose_database, open_engine
from sqlmine.engines.base import Hint
from sqlmine.output.answer import Answer
from sqlmine.output.layouts import RECOMMENDATION, item_list, printable, share
from sqlmine.output.presentation import Listing
from sqlmine.output.result import Result, home_of, name_of
from sqlmine.pipeline import Job, start_job
from sqlmine.sources.base import SourceOptions
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run, progress
from sqlmine.store.publish import PREDICTIONS, Part

_FOR_A_SOURCE = ("shape", "basket", "item", "where", "source_db", "into")


def recommend_items(call: Call) -> Answer | Result:
    options, items = call.take(OfferOptions), as_texts(call.arguments["items"])
    has_source = call.arguments["source"] is not None
    if bool(items) == has_source:
        raise InputError(
            "give the items of one basket, or --source for every basket of a table, but not both"
        )
    home = home_of(options.model, call.arguments["db"])
    call = replace(call, arguments={**call.arguments, "db": home, "model": name_of(options.model)})
    return _for_a_source(call, options) if has_source else _for_one_basket(call, options, items)


def _for_one_basket(call: Call, options: OfferOptions, items: list[str]) -> Answer:
    """It only reads, so it needs no right to create tables."""
    for option in _FOR_A_SOURCE:
        if call.arguments[option]:
            raise InputError(f"{flag(option)} needs --source")
    settings = call.take(RunOptions)
    db = choose_database(settings.db)
    with (
        open_trace(settings.show_sql, inputs=[db]) as trace,
        open_engine(db, trace, read_only=True, clock=Clock(settings.wait, settings.timeout)) as engine,
    ):
        run, model = Run(engine), find_model(engine, options)
        if model.segments:
            mined = [
                name
                for name, is_mined in run.fetch("store/segment_names", segments=model.segments)
                if is_mined
            ]
            if str(options.segment) not in mined:
                problem = f"{model.name} has no rules for segment {options.segment!r}"
                raise not_found(problem, str(options.segment), "Segments", mined)
        items = as_codes(run, model.details, items)
        known = run.fetch(
            "association/recommend/known",
            singles=model.singles,
            details=model.details,
            items=list(map(Text, items)),
        )
        held = [name for (name,) in known]
        offers = Sql(f"({model.offers(engine, [*items, *held], options.segment).text})")
        columns = list(model.columns)
        rows = run.fetch(
            "association/recommend/for_one",
            offers=offers,
            limit=options.limit,
            columns=list(map(Name, columns[1:])),
        )
    found: list[dict[str, Any]] = [
        dict(zip(columns, (rank, *row), strict=True)) for rank, row in enumerate(rows, 1)
    ]
    unknown = [repr(item) for item in items if item not in held]
    notes = [f"Not among the frequent items of {model.name}: {listed(unknown)}."] * bool(unknown)
    summary = {
        "command": call.command,
        "model": model.name,
        "basket": items,
        "recommendations": found,
        "notes": notes,
    }
    if not found:
        return Answer(summary, [f"No rule of {model.name} has an item to add to this basket.", *notes])
    cells = [
        [
            printable(row["item"])
            + (f" {printable(row['label'])}" if row.get("label", row["item"]) != row["item"] else ""),
            f"{item_list(row['antecedent'])} => {item_list(row['consequent'])}",
            *(f"{row['count']:,}", share(row["confidence"]), f"{row['lift']:,.2f}"),
        ]
        for row in found
    ]
    listing = Listing(f"Best by {model.by}", ["item", "rule"], ["count", "confidence", "lift"], cells)
    return Answer(summary, [f"Next items for {', '.join(items)}, from {model.name}.", *notes], [listing])


def _for_a_source(call: Call, options: OfferOptions) -> Result:
    shape = call.take(BasketOptions)
    if shape.shape == "attributes":
        raise InputError("recommend takes baskets, not --shape attributes")
    source = choose_source(call.arguments["source"], call.take(SourceOptions), shape.shape)
    into = call.arguments["into"] or str(Table(f"{source.default_name}_recommendations"))
    call = replace(call, arguments={**call.arguments, "into": into})
    with start_job(call, RECOMMENDATION, source, reads_db=True) as job:
        run = job.run
        job.reserve(PREDICTIONS)
        model = find_model(run.engine, options)
        rows, keys = _keyed_rows(job, shape, options)
        with run.engine.snapshot(), job.source.blamed():  # in case the rules are mined anew meanwhile
            offers = run.engine.create_scratch(run.scratch("offers"), model.offers(run.engine))
            names = run.step("association/recommend/names", offers=offers)
            lists, baskets = _lists(job, rows, model, names, keys)
        progress.debug("Matching rules")
        search = search_for(
            run, run.subquery("association/recommend/members", offers=offers, names=names), lists
        )
        best = run.step(
            "association/recommend/best",
            masks=search.masks("basket"),
            search=search.values,
            offers=offers,
            names=names,
            limit=options.limit,
        )
        [served] = run.fetch_one("association/recommend/served", best=best)
        job.summary.figures |= {
            "model": model.name,
            "baskets": baskets,
            "baskets_served": served,
            "recommendations": best.rows,
            "headline": f"{best.rows:,} recommendations for {served:,} of {baskets:,} baskets",
        }
        select = run.select(
            "association/recommend/table",
            best=best,
            lists=lists,
            offers=offers,
            keys=[(Name(alias), Name(name)) for alias, name in keys.items()],
            columns=list(map(Name, list(model.columns)[1:])),
        )
        columns = dict.fromkeys(keys.values(), "Identifies the basket.") | model.columns
        return job.publish([Part(PREDICTIONS, "The best next items for each basket.", columns, select)])


def _keyed_rows(job: Job, shape: BasketOptions, options: OfferOptions) -> tuple[BasketRows, dict[str, str]]:
    """The rows, and for each of their columns that identifies a basket, its name in the result."""
    run, source = job.run, job.source
    carried = {} if options.segment is None else {"segment": source.column(str(options.segment), "--segment")}
    ids = {}
    if shape.shape == "onehot":
        ids = {f"id_{n}": source.column(name, "--basket") for n, name in enumerate(as_texts(shape.basket))}
    # Baskets without a key are known by their position.
    with run.engine.hinted(Hint.NONE if shape.basket else Hint.KEEP_ORDER):
        rows = basket_rows(run, source, shape, carried | ids)
    keys = {f"basket_{number}": name for number, name in enumerate(rows.key_names, 1)}
    keys = keys or {role: column.name for role, column in ids.items()}
    if not keys and not run.engine.is_local:
        raise InputError(
            "on a server, rows have no order: name the column that identifies a basket with --basket"
        )
    keys = (keys or {"basket_1": "basket"}) | dict.fromkeys(carried, "segment")
    for name in keys.values():
        if name.lower() in COLUMNS or list(keys.values()).count(name) > 1:
            raise InputError(
                f"the basket's column {name!r} is named like one of the result: rename it in a view"
            )
    return rows, keys


def _lists(job: Job, rows: BasketRows, model: Model, names: Table, keys: dict[str, str]) -> tuple[Table, int]:
    """The baskets that hold an item of some rule, and the number of all."""
    run, is_segmented = job.run, bool(model.segments)
    # Items keep their spelling, since the rules may have chosen another than these rows would.
    rows = replace(rows, table=with_one_spelling(run, job.source, rows, of_items=False))
    baskets, entries, rows_without_key = run.fetch_one(
        "association/baskets/totals", rows=rows.table, keys=rows.whole_keys
    )
    if not entries:
        raise job.source.empty()
    if rows_without_key:
        run.notes.append(f"Rows left out for having no basket key: {rows_without_key:,}.")
    ids = run.step(
        "association/recommend/ids",
        rows=rows.table,
        names=names,
        details=model.details,
        is_segmented=is_segmented,
    )
    if names.rows and not ids.rows:
        run.notes.append(f"No item of {job.source.label} is in a rule of {model.name}. Check --item.")
    lists = run.step_in_parts(
        "association/recommend/lists",
        Hint.NONE,
        run.engine.parts_for(entries),
        entries={"rows": rows.table, "keys": rows.keys, "ids": ids, "is_segmented": is_segmented},
        carried=[Name(alias) for alias in keys if not alias.startswith("basket_")],
    )
    return lists, baskets

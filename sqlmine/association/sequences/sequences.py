"""`sequences`, from the source to the published tables."""

from dataclasses import replace

from sqlmine.association.baskets.encode import Baskets, count_baskets, count_items, encode_items
from sqlmine.association.baskets.misreadings import check_items
from sqlmine.association.baskets.products import Products, as_codes, choose_product_source
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.rules.constraints import constraints_on
from sqlmine.association.scan import described_rows, with_products
from sqlmine.association.sequences.kind import LABELS, SEQUENCE_RULES, SEQUENCES, SequenceFigures
from sqlmine.association.sequences.levels import Found, Purchases, SequenceSearch, within_in_ticks
from sqlmine.association.sequences.options import SequencesCall
from sqlmine.core.command_line import suggestion
from sqlmine.core.quoting import Name, Text
from sqlmine.engines.base import Kind
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run, progress
from sqlmine.store.results import Handle


def mine_sequences(call: SequencesCall) -> Handle[SequenceFigures]:
    source = choose_source(call.source, call, call.shape)
    product_source = None if call.items is None else choose_product_source(call.items, call)
    with open_pipeline(call, source) as pipeline:
        run = pipeline.run
        pipeline.reserve(SEQUENCE_RULES, SEQUENCES)
        rows, product_table, details = described_rows(
            pipeline, product_source and pipeline.open(product_source), call, call.details
        )
        with run.engine.snapshot():
            rows = _by_customer(run, rows)
            customers = count_baskets(run, pipeline.source, rows, call, call.minimum_count, "customer")
            progress.info("Customers: %s", f"{customers.count:,}")
            customers, rows, products = with_products(run, customers, rows, product_table, details)
            purchases = _purchases(run, customers, rows, products, call)
        found = SequenceSearch(run, purchases, call, _wanted(run, customers, products, call)).find()

        sizes = [level.rows for level in found.levels]
        rules = sum(table.rows for table in found.rules)
        figures = SequenceFigures(
            customers=customers.count,
            rows_without_customer=customers.rows_without_key,
            min_count=customers.min_count,
            levels=list(filter(None, sizes)),
            sequences=sum(sizes),
            rules=min(rules, call.top or rules),
            is_capped=len(sizes) == call.max_size and sizes[-1] > 0,
            by=call.measure,
        )
        figures.set_window(rows.window)
        run.notes += _notes(call, customers, found, figures)
        selects = {
            "sequence_rules": run.select(
                "association/sequences/rules_table",
                rules=found.rules,
                top=call.top,
                by=call.measure and Name(call.measure),
                is_text=customers.has_text_items,
            ),
            "sequences": run.select(
                "association/sequences/table",
                levels=found.levels,
                customers=customers.count,
                is_labelled=purchases.is_labelled,
            ),
        }
        tables = [
            part.filled(
                selects[part.suffix], [c for c in part.columns if purchases.is_labelled or c not in LABELS]
            )
            for part in call.kind.parts
        ]
        return pipeline.publish(tables, figures)


def _by_customer(run: Run, rows: BasketRows) -> BasketRows:
    """All of a customer's rows as one basket, to be counted and encoded as any other."""
    keys = rows.keys if rows.key_names and rows.carried["time"].name not in rows.key_names else 0
    carried = {role: column for role, column in rows.carried.items() if role != "customer"}
    table = (run.step if keys else run.view)(
        "association/sequences/customer_rows",
        rows=rows.table,
        keys=keys,
        roles=[Name(role) for role in carried if role != "time"],
    )
    return replace(rows, table=table, keys=1, key_names=[rows.carried["customer"].name], carried=carried)


def _purchases(
    run: Run, customers: Baskets, rows: BasketRows, products: Products | None, call: SequencesCall
) -> Purchases:
    """Rare items are kept too, since they tell how much a customer buys."""
    counts = count_items(run, customers)
    check_items(run, customers, counts, call)
    items = encode_items(run, replace(customers, min_count=0), counts, rarest_first=True)
    constraints = constraints_on(
        run, customers, items, products.details if products else None, call.rule_options
    )
    is_dated, labels = not rows.carried["time"].is_numeric, products.labels if products else None
    [key, *_] = run.engine.columns(customers.rows)
    table = run.step(
        "association/sequences/purchases",
        rows=customers.rows,
        items=items,
        item_count=items.rows,
        is_dated=is_dated,
        within=within_in_ticks(call),
        numbers_customers=key.kind is not Kind.NUMBER,
    )
    l1 = run.step(
        "association/sequences/first_level",
        purchases=table,
        items=items,
        roles=constraints and constraints.roles,
        labels=labels,
        item_count=items.rows,
        all_purchases=max(table.rows, 1),
        min_count=customers.min_count,
    )
    return Purchases(table, l1, customers.count, customers.min_count, is_dated, bool(labels))


def _wanted(
    run: Run, customers: Baskets, products: Products | None, call: SequencesCall
) -> dict[str, object]:
    options = call.rule_options
    return {
        "customers": customers.count,
        "confidence": options.minimum_confidence(customers.count),
        "lift": options.minimum_lift(customers.count),
        "adjusted_lift": None
        if call.min_adjusted_lift is None
        else Text(repr(float(call.min_adjusted_lift))),
        "containing": list(map(Text, as_codes(run, products.details if products else None, call.containing))),
    }


def _notes(call: SequencesCall, customers: Baskets, found: Found, figures: SequenceFigures) -> list[str]:
    left_out = {
        "Rows left out for having no customer": customers.rows_without_key,
        "Customers left out by --max-basket-size": customers.oversized,
    }
    notes = [f"{what}: {count:,}." for what, count in left_out.items() if count]
    if figures.is_capped:
        notes.append(
            f"The search stopped at --max-size {call.max_size}. Longer sequences may be frequent too."
        )
    if call.antecedent:
        notes.append("The sequences lack those that --antecedent rules out.")
    if not found.levels[1].rows and customers.min_count == 1:
        notes.append("No customer has one item after another. Check --customer, --time and --within.")
    elif not found.levels[1].rows:
        notes.append(
            f"No item follows another for the {customers.min_count:,} customers that --min-support or "
            "--min-count asks for."
            + suggestion(call, min_support=None, min_count=max(customers.min_count // 4, 1))
        )
    elif not figures.rules:
        lowered = {name: None for name in ("min_lift", "min_adjusted_lift") if call.has(name)}
        notes.append(
            "No sequence makes a rule that passes the thresholds and the constraints."
            + suggestion(call, min_confidence=0, **lowered) * bool(lowered or call.rule_options.confidence)
        )
    return notes

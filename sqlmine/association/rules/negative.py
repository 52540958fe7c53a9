"""`--negative`: negative rules, A => not C, for frequent items that meet significantly less than expected."""

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.itemsets.pairs import described_lists, pair_counts
from sqlmine.association.measures.statistics import fisher_tails
from sqlmine.association.rules.constraints import RuleConstraints, template_values
from sqlmine.association.rules.limits import candidate_limit, require_at_most
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import DENSE_KEY_LIMIT, SMALL_TABLE
from sqlmine.steps import Run, progress


def negative_rules(
    run: Run,
    lattice: Lattice,
    lists: Table,
    constraints: RuleConstraints | None,
    options: RuleOptions,
    within: Table | None,
) -> Table:
    """`within` is in the form of association/baskets/products/properties."""
    progress.debug("Finding items that avoid each other")
    log_alpha, limit = options.log_alpha, candidate_limit(options)
    groups = run.step(
        "association/rules/negative/groups",
        l1=lattice.l1,
        items=lattice.items,
        properties=within,
        has_categories=bool(lattice.baskets.taxonomy),
    )
    candidates = run.step(
        "association/rules/negative/candidates", groups=groups, log_alpha=log_alpha, limit=limit + 1
    )
    require_at_most(run, lattice, [candidates], limit, "--negative rules would have to be tested")
    counts = _pair_counts(run, lists, candidates, lattice.items.rows)
    rare = run.step(
        "association/rules/negative/rare", candidates=candidates, counts=counts, log_alpha=log_alpha
    )
    rules = run.step(
        "association/rules/negative/rules",
        rare=rare,
        tails=fisher_tails(run, rare),
        log_alpha=log_alpha,
        min_confidence=options.minimum_confidence(lattice.baskets.count, is_ranked=False),
        **template_values(constraints),
    )
    require_at_most(run, lattice, [rules], options.max_rules, "--negative rules pass")
    return rules


def _pair_counts(run: Run, lists: Table, candidates: Table, items: int) -> Table | Sql:
    """Of every pair if they all fit an array, and else only of the candidates."""
    if 0 < items**2 <= DENSE_KEY_LIMIT:
        every_pair = pair_counts(run, described_lists(run, lists, 1, items, items), min_count=1)
        return run.subquery("core/union_all", tables=every_pair)
    return run.step(
        "association/rules/negative/pair_counts",
        lists=lists,
        is_small=lists.rows < SMALL_TABLE,
        candidates=candidates,
        width=items,
    )

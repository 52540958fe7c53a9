"""`--either`: disjunctive rules, A => B or C. They need the counts of sets that may not be frequent."""

from sqlmine.association.itemsets.containment import count_sets
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.rules.constraints import RuleConstraints, template_values
from sqlmine.association.rules.limits import candidate_limit, require_at_most
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.quoting import Table
from sqlmine.steps import Run, progress


def disjunctive_rules(
    run: Run,
    lattice: Lattice,
    lists: Table,
    constraints: RuleConstraints | None,
    options: RuleOptions,
    max_size: int | None,
) -> Table:
    progress.debug("Finding rules with two alternatives")
    min_confidence = options.minimum_confidence(lattice.baskets.count, is_ranked=False)
    limit = candidate_limit(options)
    too_long = lattice.levels[max_size - 2 :] if max_size else []
    candidates = run.step(
        "association/rules/disjunctive/candidates",
        subsets=lattice.subsets,
        first_too_long=too_long[0].first_id if too_long else None,
        min_confidence=min_confidence,
        limit=limit + 1,
        **template_values(constraints),
    )
    require_at_most(run, lattice, [candidates], limit, "--either rules would have to be tested")
    set_items = run.subquery(
        "association/rules/disjunctive/set_items", candidates=candidates, subsets=lattice.subsets
    )
    rules = run.step(
        "association/rules/disjunctive/rules",
        candidates=candidates,
        counts=count_sets(run, set_items, lists),
        l1=lattice.l1,
        min_confidence=min_confidence,
    )
    if min_lift := options.minimum_lift(lattice.baskets.count):
        rules = run.step("association/rules/filters/min_lift", rules=rules, min_lift=min_lift)
    require_at_most(run, lattice, [rules], options.max_rules, "--either rules pass")
    return rules

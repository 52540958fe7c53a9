"""Rule generation by ap-genrules, from the full version of the paper that itemsets/apriori.py cites.

It starts from the confident rules with one-item consequents. Each round then moves one more item from the
antecedent to the consequent. The paper recurses on one itemset at a time; here a round covers them all.
"""

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.rules.constraints import RuleConstraints
from sqlmine.association.rules.limits import candidate_limit, require_at_most, rows_in
from sqlmine.association.rules.options import RuleOptions
from sqlmine.association.rules.selection import Selection
from sqlmine.core.quoting import Table
from sqlmine.steps import Run, progress


def generate_rules(
    run: Run,
    lattice: Lattice,
    constraints: RuleConstraints | None,
    selection: Selection,
    options: RuleOptions,
) -> list[Table]:
    """The rules that `selection` keeps, in the form of association/rules/generate/one_item_consequents."""
    progress.debug("Finding rules")
    shared = {"subsets": lattice.subsets, "min_confidence": options.minimum_confidence(lattice.baskets.count)}
    # A rule that fails a test other than confidence may grow into one that passes.
    limit, what = (
        (options.max_rules, "rules pass")
        if selection.keeps_all
        else (candidate_limit(options), "rules are confident enough to be tested further")
    )
    confident: list[Table] = []

    def one_round(template: str, **values: object) -> Table:
        one_too_many = limit - rows_in(confident) + 1
        if not constraints:
            return run.step(template, limit=one_too_many, **shared, **values)
        rules = run.subquery(template, limit=None, **shared, **values)
        return constraints.met_by(rules, one_too_many, may_grow=True)

    to_grow = None
    for consequents in lattice.levels[: options.max_consequent]:
        if to_grow is None:
            found = one_round("association/rules/generate/one_item_consequents", l1=consequents.table)
        else:
            found = one_round(
                "association/rules/generate/ap_genrules", rules=to_grow, consequents=consequents.table
            )
        confident.append(found)
        require_at_most(run, lattice, confident, limit, what)
        to_grow = selection.add(found)
        if selection.sure_to_keep > options.max_rules or not to_grow.rows:
            break
    kept = selection.finish()
    require_at_most(run, lattice, kept, options.max_rules, "rules pass")
    progress.info("Rules: %s", f"{rows_in(kept):,}")
    return kept

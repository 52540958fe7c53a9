"""`--max-rules`."""

from collections.abc import Sequence

from sqlmine.association.baskets.segments import busiest_root, describe_minimum
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.rules.options import MAX_RULES, RuleOptions
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


def rows_in(tables: Sequence[Table]) -> int:
    return sum(table.rows for table in tables)


def candidate_limit(options: RuleOptions) -> int:
    """For rules that have yet to be tested. A low --max-rules is about those that pass."""
    return max(options.max_rules, MAX_RULES)


def require_at_most(run: Run, lattice: Lattice, rules: Sequence[Table], limit: int, what: str) -> None:
    """`what` follows "more than N" in the error."""
    if rows_in(rules) <= limit:
        return
    baskets, problem = lattice.baskets, f"more than {limit:,} {what}"
    if baskets.segments:
        problem += " " + describe_minimum(run, baskets, busiest_root(run, baskets, rules, lattice.l1))
    raise LimitError(
        f"{problem}, which is past --max-rules. Nothing was published. "
        "Raise --min-confidence or --min-support, set --max-consequent or --max-size, or raise --max-rules"
    )

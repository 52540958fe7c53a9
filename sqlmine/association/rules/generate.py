"""Rules from frequent itemsets, growing the consequent an item at a time."""

from collections.abc import Sequence

from sqlmine.association.baskets.segments import busiest_root, described
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.rules.options import MAX_RULES, RuleOptions
from sqlmine.association.rules.selection import Selection
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.steps import Run, progress


def find_rules(run: Run, lattice: Lattice, selection: Selection, options: RuleOptions) -> list[Table]:
    """The kept rules, in the form of association/rules/single with the columns that `selection` adds."""
    progress.debug("Finding rules")
    least = options.minimum_confidence(lattice.baskets.count)
    # A rule that fails a test other than confidence may grow into one that passes.
    room = options.max_rules if selection.keeps_all else max(options.max_rules, MAX_RULES)
    confident: list[Table] = []
    seeds = None
    for consequents in lattice.levels[: options.max_consequent]:
        shared = {"subsets": lattice.subsets, "min_confidence": least}
        most = room - rows_in(confident) + 1
        if seeds is None:
            found = selection.confident("association/rules/single", most, singles=consequents.table, **shared)
        else:
            found = selection.confident(
                "association/rules/grown", most, rules=seeds, consequents=consequents.table, **shared
            )
        confident.append(found)
        if rows_in(confident) > room:
            problem = "pass" if selection.keeps_all else "are confident enough to be tested further"
            raise too_many(run, lattice, confident, f"more than {room:,} rules {problem}")
        seeds = selection.offer(found)
        if selection.sure_to_keep > options.max_rules or not seeds.rows:
            break
    kept = selection.finished()
    if rows_in(kept) > options.max_rules:
        raise too_many(run, lattice, kept, f"more than {options.max_rules:,} rules pass")
    progress.info("Rules: %s", f"{rows_in(kept):,}")
    progress.debug("Measuring rules")
    return selection.measured()


def rows_in(tables: Sequence[Table]) -> int:
    return sum(table.rows for table in tables)


def too_many(run: Run, lattice: Lattice, rules: Sequence[Table], problem: str) -> LimitError:
    baskets = lattice.baskets
    if baskets.segments:
        problem += " " + described(run, baskets, busiest_root(run, baskets, rules, lattice.singles))
    return LimitError(
        f"{problem}, which is past --max-rules. Nothing was published. "
        "Raise --min-confidence or --min-support, set --max-consequent or --max-size, or raise --max-rules"
    )

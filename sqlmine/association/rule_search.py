"""Rules from frequent itemsets, growing the consequent an item at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlmine import thresholds
from sqlmine.association.levels import Level
from sqlmine.association.options import MAX_RULES, RuleOptions
from sqlmine.errors import LimitError
from sqlmine.quoting import Table
from sqlmine.steps import Run, progress


@dataclass(frozen=True)
class Rules:
    """A table per size of consequent, in the form of rules/single: before `--min-lift`, and after."""

    confident: list[Table]
    kept: list[Table]

    @property
    def count(self) -> int:
        return _rows(self.kept)


def find_rules(
    run: Run, levels: Sequence[Level], subsets: Table, baskets: int, options: RuleOptions
) -> Rules:
    progress.debug("Finding rules")
    least = thresholds.in_whole_numbers(thresholds.confidence(options.min_confidence), baskets)
    # Lift may rise as a consequent grows, so rules that fail it must be kept to grow from.
    room = options.max_rules if options.min_lift is None else max(options.max_rules, MAX_RULES)
    rules = Rules([], [])
    for consequents in levels[: options.max_consequent]:
        shared = {"subsets": subsets, "min_confidence": least, "most": room - _rows(rules.confident) + 1}
        if consequents.size == 1:
            confident = run.step("rules/single", singles=consequents.table, **shared)
        else:
            confident = run.step("rules/grown", rules=confident, consequents=consequents.table, **shared)
        rules.confident.append(confident)
        rules.kept.append(_lifted(run, confident, baskets, options))
        if rules.count > options.max_rules:
            raise _too_many(f"more than {options.max_rules:,} rules pass")
        if _rows(rules.confident) > room:
            raise _too_many(f"more than {room:,} rules are confident enough to be tested for lift")
        if not confident.rows:
            break
    progress.info("Rules: %s", f"{rules.count:,}")
    return rules


def _lifted(run: Run, confident: Table, baskets: int, options: RuleOptions) -> Table:
    if options.min_lift is None:
        return confident
    unreachable = Fraction(baskets + 1)
    least = thresholds.in_whole_numbers(min(thresholds.lift(options.min_lift), unreachable), baskets**2)
    return run.step("rules/lifted", rules=confident, baskets=baskets, min_lift=least)


def _rows(tables: Sequence[Table]) -> int:
    return sum(table.rows for table in tables)


def _too_many(problem: str) -> LimitError:
    return LimitError(
        f"{problem}, which is past --max-rules. Nothing was published. "
        "Raise --min-confidence or --min-support, set --max-consequent or --max-size, or raise --max-rules"
    )

"""The functions that follow baskets through time."""

from typing import Any

from sqlmine.api.command import command
from sqlmine.association.sequences.options import SequencesCall
from sqlmine.association.trend.options import TrendOptions
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import CountOption, ListOption, TextOption
from sqlmine.core.quoting import Table
from sqlmine.engines.base import Hint
from sqlmine.output.options import FilterOptions, RowOptions
from sqlmine.output.query import plan
from sqlmine.output.result import Result
from sqlmine.steps import Run
from sqlmine.store.results import StoredResult


class TrendCall(TrendOptions, FilterOptions, command="trend"):
    """The filters of `show` choose the rules. --where is the source's, so theirs has another name."""

    rule_where: TextOption = FilterOptions.where.but(help="One SQL condition on the stored rules.")
    sort: ListOption = RowOptions.sort.but(help="With --limit: what ranks the rules. Default: as in `show`.")
    limit: CountOption[int | None] = RowOptions.limit.but(help="Only the first N rules.", minimum=1)

    def chosen_rules(self, run: Run, model: StoredResult[Any]) -> Table:
        rows = RowOptions.among(self.given | {"where": self.rule_where})
        query = plan(run.engine, model, "rules", rows)
        with query.error_context("--rule-where"), run.engine.hinted(Hint.USERS_SQL):
            chosen = run.engine.create_scratch(run.scratch("rules"), query.select(run.engine, self.limit))
        if not chosen.rows:
            passing = " that pass the filters" * bool(rows.filters)
            raise InputError(f"{model.summary.name} has no rules{passing}, so there is nothing to follow")
        return chosen


@command(TrendCall, "sqlmine trend orders.csv --model orders --basket order_id --item product --time day")
def trend(call: TrendCall) -> Result:
    """Count stored rules in each period, and say whose affinity changed.

    `model` is the name of stored rules, or the Result of `rules`, which also supplies `db`.
    The options are those of `sqlmine trend --help`.
    """
    from sqlmine.association.trend.trend import follow_rules

    return Result.of(follow_rules(call, call.chosen_rules))


@command(SequencesCall, "sqlmine sequences orders.csv --customer customer_id --time day --item product")
def sequences(call: SequencesCall) -> Result:
    """Find what customers buy next: frequent sequences, then their rules.

    `source` is a table's name, a file or several, or a pandas, Polars or Arrow table.
    The options are those of `sqlmine sequences --help`.
    """
    from sqlmine.association.sequences.sequences import mine_sequences

    return Result.of(mine_sequences(call))

"""How well a tree did on rows whose class is known, for --holdout, --folds and `evaluate` alike."""

from dataclasses import dataclass

from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.steps import Run


@dataclass(frozen=True, kw_only=True)
class Measures:
    """Keys of the summary. `baseline` is the accuracy of the tree's root alone."""

    tested_rows: int
    accuracy: float
    baseline: float
    # By class. One that was never predicted has no precision, and one that no row has, no recall.
    precision: dict[str, float]
    recall: dict[str, float]
    auc: float | None


def measure(run: Run, outcomes: Table, positive: str | None, *, is_text: bool) -> Measures:
    """`outcomes` is in the form of trees/evaluate/outcomes, and has a row with a class."""
    by_class = run.fetch("trees/evaluate/by_class", outcomes=outcomes, is_text=is_text)
    tested, _, right, right_by_majority = map(sum, list(zip(*by_class, strict=True))[1:])
    auc = None
    if positive is not None:
        [auc] = run.fetch_one("trees/evaluate/auc", scored=_scored(run, outcomes, positive), keys=[])
        if auc is None:
            run.notes.append(f"There is no AUC: it needs test rows both with and without {positive!r}.")
    return Measures(
        tested_rows=tested,
        accuracy=right / tested,
        baseline=right_by_majority / tested,
        precision={label: found / said for label, _, said, found, _ in by_class if said},
        recall={label: found / rows for label, rows, _, found, _ in by_class if rows},
        auc=auc,
    )


def deciles(run: Run, outcomes: Table, positive: str) -> Sql:
    return run.select("trees/evaluate/deciles", scored=_scored(run, outcomes, positive))


def _scored(run: Run, outcomes: Table, positive: str) -> Sql:
    return run.subquery("trees/evaluate/scored", outcomes=outcomes, positive=Text(positive))

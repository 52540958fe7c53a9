"""How well a model did on other rows, in words."""

from dataclasses import asdict

from sqlmine.association.recommend.hit_rate import HitRate
from sqlmine.core.formatting import Listing, counted, share
from sqlmine.evaluation.evaluate import Evaluation
from sqlmine.output.answer import Answer
from sqlmine.trees.kinds import decile_listing, precision_and_recall
from sqlmine.trees.predict.accuracy import Accuracy


def answer(evaluation: Evaluation) -> Answer:
    figures, model = evaluation.figures, evaluation.model
    summary = {
        "command": "evaluate",
        "model": model,
        "source": evaluation.source,
        **{key: value for key, value in asdict(figures).items() if value is not None},
        "notes": evaluation.notes,
    }
    if isinstance(figures, Accuracy):
        listings = [precision_and_recall("By class", figures.precision, figures.recall)]
        listings += [decile_listing(figures.deciles)] if figures.deciles else []
        return Answer(summary, [*_of_tree(model, figures), *evaluation.notes], listings)
    return Answer(summary, [*_of_rules(model, figures), *evaluation.notes], [_measures(figures)])


def _of_tree(model: str, figures: Accuracy) -> list[str]:
    ranking = (
        []
        if figures.auc is None
        else [f"{model} ranks rows by their chance of {figures.positive!r} with an AUC of {figures.auc:.3f}."]
    )
    return [
        *ranking,
        f"{model} predicts {figures.target!r} rightly for {share(figures.accuracy)} "
        f"of {counted(figures.tested_rows, 'row')}.",
        f"Always guessing its most common class is right for {share(figures.baseline)}.",
    ]


def _of_rules(model: str, figures: HitRate) -> list[str]:
    return [
        f"{model} finds a hidden item in {share(figures.hit_rate)} of baskets, "
        f"and best-sellers in {share(figures.baseline_hit_rate)}.",
        f"Tested on {counted(figures.tested_baskets, 'basket')} of two or more items, "
        f"with {counted(figures.limit, 'recommendation')} each.",
    ]


def _measures(figures: HitRate) -> Listing:
    rows = [
        ["hit_rate", "the hidden item was recommended", share(figures.hit_rate)],
        ["baseline_hit_rate", "the same, with best-sellers alone", share(figures.baseline_hit_rate)],
        [
            "mean_reciprocal_rank",
            "1 if it came first, 1/2 if second, ...",
            f"{figures.mean_reciprocal_rank:.3f}",
        ],
        ["coverage", "a rule had something to recommend", share(figures.coverage)],
    ]
    return Listing("Measures", ["measure", "meaning"], ["value"], rows)

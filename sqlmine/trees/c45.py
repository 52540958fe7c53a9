"""C4.5: ID3 with the gain ratio criterion, numeric thresholds, missing values and pessimistic pruning.

J. R. Quinlan, "C4.5: Programs for Machine Learning", Morgan Kaufmann, 1993.

Thresholds are found in `grow.thresholds`, and pruning is in `prune`.
"""

from sqlmine.trees.algorithm import Algorithm

C45 = Algorithm(
    name="c45",
    gain_template="trees/grow/information_gain_of_known",
    choice_template="trees/grow/c45",
    has_thresholds=True,
    distributes_missing=True,
    default_min_leaf=2,
    prunes_by_default=True,
)

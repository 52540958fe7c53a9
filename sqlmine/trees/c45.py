"""C4.5: ID3 with the gain ratio criterion, numeric thresholds, missing values and pessimistic pruning.

J. R. Quinlan, "C4.5: Programs for Machine Learning", Morgan Kaufmann, 1993.

Thresholds are found in `grow.thresholds`, and pruning is in `prune`.
"""

from dataclasses import replace

from sqlmine.trees.algorithm import Algorithm

# Sending each row that lacks a value down more branches than this would take quadratic time.
MAX_SHARING_BRANCHES = 256

C45 = Algorithm(
    name="c45",
    gain_template="trees/grow/information_gain_of_known",
    choice_template="trees/grow/c45",
    has_thresholds=True,
    distributes_missing=True,
    default_min_leaf=2,
    prunes_by_default=True,
)
# For --positive. A branch for each value would leave too few records of a rare class in each, and the full
# penalty would stop at splits that smoothing can still use.
C45_FOR_SCORES = replace(C45, is_binary=True, mdl_share=0.25)

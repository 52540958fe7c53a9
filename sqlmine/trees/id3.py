"""ID3: split each node on the attribute with the highest information gain, with a branch for each value.

J. R. Quinlan, "Induction of Decision Trees", Machine Learning 1(1), 81-106, 1986.

docs/following-id3.md works an example through the templates.
"""

from sqlmine.trees.algorithm import Algorithm

ID3 = Algorithm(
    name="id3",
    gain_template="trees/grow/information_gain",
    choice_template="trees/grow/id3",
    has_thresholds=False,
    distributes_missing=False,
    default_min_leaf=1,
    prunes_by_default=False,
)

"""The measures of a rule, as columns. Their formulas are in sql/association/measures/_formulas.sql."""

from sqlmine.core.formatting import measure, money, quantity, share
from sqlmine.store.kinds import ColumnSpec

BASIC = {
    "count": ColumnSpec("How many baskets hold both sides.", quantity, "Baskets"),
    "antecedent_count": ColumnSpec("How many baskets hold the antecedent.", quantity),
    "consequent_count": ColumnSpec("How many baskets hold the consequent.", quantity),
    "support": ColumnSpec("The share of all baskets that hold both sides.", share, "Support"),
    "coverage": ColumnSpec("The share of all baskets that hold the antecedent.", share),
    "confidence": ColumnSpec("How often the rule is right when its first half applies.", share, "Confidence"),
    "lift": ColumnSpec(
        "How many times as often the rule is right as it would be by chance. At 1 it tells you nothing.",
        measure,
        "Lift",
    ),
    "leverage": ColumnSpec("The support, less the support expected by chance.", measure),
    "conviction": ColumnSpec(
        "How much more often the rule would be wrong by chance. Infinity at confidence 1; "
        "NULL if every basket holds the consequent.",
        measure,
    ),
}
REVENUE = {
    "value": ColumnSpec(
        "The revenue of its items in the baskets that hold them all. Rules overlap, so do not add these.",
        money,
        "Value",
    ),
    "missed_baskets": ColumnSpec("How many baskets hold the antecedent without the consequent.", quantity),
    "opportunity": ColumnSpec(
        "What the baskets that have only the first half would have added, had each also bought the second. "
        "It is a ceiling, not a forecast.",
        money,
        "Opportunity",
    ),
}
CUSTOMERS = {
    "customers": ColumnSpec(
        "How many different customers have a basket that holds both sides.", quantity, "Customers"
    )
}
SIGNIFICANCE = {
    "p_value": ColumnSpec("Fisher's exact test, one-sided.", measure, ascends=True),
    "p_adjusted": ColumnSpec(
        "How easily chance would give such a rule, allowing for how many were tried. Under 0.05, not easily.",
        measure,
        "Adjusted p",
        ascends=True,
    ),
}
EXCESS_BASKETS = {
    "excess_baskets": ColumnSpec(
        "How many of its baskets are beyond chance: the count times (1 - 1 / adjusted_lift).", quantity, "Beyond chance"
    )
}
EXCESS_VALUE = {
    "excess_value": ColumnSpec(
        "How much of its value is beyond chance: the value times (1 - 1 / adjusted_lift).", money, "Value beyond chance"
    )
}
RATIOS = {
    "jaccard": ColumnSpec("The baskets that hold both sides, over those that hold either.", measure),
    "cosine": ColumnSpec("The geometric mean of the confidences both ways.", measure),
    "kulczynski": ColumnSpec("The mean of the confidences both ways.", measure),
    "imbalance": ColumnSpec(
        "The difference of the counts of the sides, over the baskets that hold either.", measure
    ),
    "odds_ratio": ColumnSpec(
        "The odds of the consequent with the antecedent, over those without; 1 is chance.", measure
    ),
    "certainty": ColumnSpec(
        "The share of the way from the support of the consequent to 1 that the confidence goes.", measure
    ),
    "zhang": ColumnSpec(
        "From -1 (never together) through 0 (chance) to 1 (the consequent is never alone).", measure
    ),
}
METRICS = {
    **SIGNIFICANCE,
    "is_redundant": ColumnSpec("A rule with only some of this antecedent is at least as confident."),
    "adjusted_lift": ColumnSpec(
        "Lift, allowing for the fact that big baskets hold more of everything.", measure, "Adjusted lift"
    ),
    **RATIOS,
}
NEGATIVE = {
    "together": ColumnSpec("How many baskets hold both items.", quantity, "Together"),
    "expected": ColumnSpec(
        "How many would, if the two had nothing to do with each other.", quantity, "Expected"
    ),
    **SIGNIFICANCE,
}
RANKABLE = [
    name for name in BASIC | REVENUE | CUSTOMERS | METRICS if not name.endswith(("_count", "is_redundant"))
]
# Given count, these only fall as the count of a side rises, so a rule bounds those that grow from it.
BOUNDED = {
    *("count", "support", "confidence", "lift", "leverage", "conviction"),
    *("jaccard", "cosine", "kulczynski", "certainty"),
}

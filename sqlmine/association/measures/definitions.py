"""The measures of a rule, with the comments on their columns. sql/association/rules/_macros.sql has the formulas."""

BASIC = {
    "count": "How many baskets hold both sides.",
    "antecedent_count": "How many baskets hold the antecedent.",
    "consequent_count": "How many baskets hold the consequent.",
    "support": "count, as a share of all baskets.",
    "coverage": "antecedent_count, as a share of all baskets.",
    "confidence": "count / antecedent_count: how often the rule is right.",
    "lift": "confidence over the support of the consequent; 1 is chance.",
    "leverage": "support, less the support expected by chance.",
    "conviction": "How much more often the rule would be wrong by chance. Infinity at confidence 1; "
    "NULL if every basket holds the consequent.",
}
MONEY = {
    "value": "What its items took in the baskets that hold them all. Rules overlap, so do not add these.",
    "missed_baskets": "How many baskets hold the antecedent without the consequent.",
    "opportunity": "missed_baskets, times the mean spend on the consequent where it is bought. A ceiling.",
}
CUSTOMERS = {"customers": "How many different customers have a basket that holds both sides."}
SIGNIFICANCE = {
    "p_value": "Fisher's exact test, one-sided.",
    "p_adjusted": "p_value, corrected for all the rules that could have been found.",
}
RATIOS = {
    "jaccard": "count, over the baskets that hold either side.",
    "cosine": "The geometric mean of the confidences both ways.",
    "kulczynski": "The mean of the confidences both ways.",
    "imbalance": "The difference of the counts of the sides, over the baskets that hold either.",
    "odds_ratio": "The odds of the consequent with the antecedent, over those without; 1 is chance.",
    "certainty": "The share of the way from the support of the consequent to 1 that the confidence goes.",
    "zhang": "From -1 (never together) through 0 (chance) to 1 (the consequent is never alone).",
}
METRICS = {
    **SIGNIFICANCE,
    "is_redundant": "A rule with only some of this antecedent is at least as confident.",
    "adjusted_lift": "lift, over the lift that independent items would have in baskets of these sizes.",
    **RATIOS,
}
NEGATIVE = {
    "together": "How many baskets hold both items.",
    "expected": "How many would by chance.",
    **SIGNIFICANCE,
}
RANKABLE = [
    name for name in BASIC | MONEY | CUSTOMERS | METRICS if not name.endswith(("_count", "is_redundant"))
]
# Given count, these only fall as the count of a side rises, so a rule bounds those that grow from it.
BOUNDED = {
    *("count", "support", "confidence", "lift", "leverage", "conviction"),
    *("jaccard", "cosine", "kulczynski", "certainty"),
}

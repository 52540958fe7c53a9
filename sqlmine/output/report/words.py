"""What the page calls columns and options, for readers who have not met them."""

# By column: its heading, and its meaning if the heading does not tell.
COLUMNS = {
    "antecedent": ("If a basket has", ""),
    "consequent": ("Then it has", ""),
    "count": ("Baskets", "How many baskets the row is true of."),
    "support": ("Support", "Those baskets, as a share of all baskets."),
    "confidence": ("Confidence", "How often the rule is right when its first half applies."),
    "lift": ("Lift", "How many times as often that is as usual. At 1 the rule tells you nothing."),
    "value": (
        "Value",
        "What the rule's products took in those baskets. Rules overlap: do not add values up.",
    ),
    "opportunity": (
        "Opportunity",
        "What the baskets that have only the first half would have added, had each also bought the second. "
        "It is a ceiling, not a forecast.",
    ),
    "customers": ("Customers", "How many different buyers are behind those baskets."),
    "adjusted_lift": (
        "Adjusted lift",
        "Lift, allowing for the fact that big baskets hold more of everything.",
    ),
    "p_adjusted": (
        "Adjusted p",
        "How easily chance would give such a rule, allowing for how many were tried. Under 0.05, not easily.",
    ),
    "together": ("Together", "How many baskets hold both halves."),
    "expected": ("Expected", "How many would, if the two had nothing to do with each other."),
    "min_count": ("Least baskets for a rule", ""),
    "is_mined": ("Mined", ""),
}
TREE_COLUMNS = {
    "conditions": ("If", ""),
    "prediction": ("Then", ""),
    "count": ("Rows", "How many training rows meet the conditions."),
    "coverage": ("Coverage", "Those rows, as a share of all training rows."),
    "confidence": ("Confidence", "The share of those rows for which the prediction is right."),
    "lift": ("Lift", "How many times as common the predicted class is there as among all rows."),
    "node_id": ("Node", ""),
}
PARTS = {
    "rules": ("Rules", ""),
    "rule_metrics": ("Rules", ""),
    "either_rules": (
        "One or the other",
        "Neither of the two products is likely enough alone, but one of them is.",
    ),
    "negative_rules": (
        "Products that avoid each other",
        "These meet less than by chance: possible substitutes.",
    ),
    "tree_rules": ("The tree as rules", ""),
    "diff": ("Changes between two runs", ""),
}
# The options that shape a result. Others may name files and servers, which are not the reader's business.
OPTIONS = {
    "where": "Only rows where",
    "basket": "A basket is one",
    "item": "A product is one",
    "exclude_item": "Products left out",
    "max_basket_size": "Largest basket",
    "segment": "Mined apart for each",
    "label": "Names from",
    "hierarchy": "Categories from",
    "value": "Money from",
    "customer": "A customer is one",
    "min_support": "Least support",
    "min_count": "Least baskets",
    "min_confidence": "Least confidence",
    "min_lift": "Least lift",
    "max_size": "Most products in a rule",
    "max_consequent": "Most products in its second half",
    "antecedent": "First half only from",
    "consequent": "Second half only from",
    "containing": "Only rules with",
    "top": "Only the best",
    "by": "Best by",
    "significant": "Significant at",
    "non_redundant": "Redundant rules left out",
    "target": "Predicts",
    "attributes": "From only",
    "exclude": "Columns left out",
    "missing": "Counted as missing",
    "max_depth": "Greatest depth",
    "min_leaf": "Least rows in a branch",
    "holdout": "Held back for testing",
    "folds": "Folds of cross-validation",
    "model": "Model",
}

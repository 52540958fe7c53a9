"""Frequent itemsets and association rules. Start at mining.py.

Each of these packages imports only from those before it:

    baskets/    from a source's rows to baskets of integer items
    itemsets/   the level loop, and Apriori, Eclat and FP-Growth as ways to count a level
    measures/   what is measured of a rule
    rules/      rule generation (ap-genrules), and the choice among the rules
    pruning/    leaving out of the search what no wanted rule needs

shortlist/, check/, recommend/, diff/, trend/ and sequences/ are the commands of those names.
"""

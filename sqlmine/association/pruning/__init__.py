"""Leaving out of the search the itemsets that no wanted rule needs."""

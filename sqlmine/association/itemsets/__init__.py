"""Frequent itemsets, a level at a time."""

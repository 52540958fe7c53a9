"""From a source's rows to baskets of integer items."""

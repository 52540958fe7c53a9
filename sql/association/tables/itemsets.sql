-- NAME_itemsets, where no metrics are stored.
-- Reads: itemsets. Takes: names (the columns that say which itemset it is).
-- Returns: names, size, count, support.
SELECT {{ names | join(", ") }}, size, count, CAST(count AS {{ d.double }}) / baskets AS support
FROM {{ itemsets }}

-- NAME_itemsets, where no metrics are stored.
-- Reads: itemsets. Takes: baskets.
-- Returns: items, size, count, support.
SELECT items, size, count, CAST(count AS {{ d.double }}) / {{ baskets }} AS support
FROM {{ itemsets }}

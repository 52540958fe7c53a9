{% from "association/measures/_formulas.sql" import support %}
-- NAME_itemsets, where no metrics are stored.
-- Reads: itemsets. Takes: names (the columns that say which itemset it is).
-- Returns: names, size, count, support.
SELECT {{ names | join(", ") }}, size, count, {{ support(d) }} AS support
FROM {{ itemsets }}

{% from "association/baskets/_macros.sql" import whole_key %}
-- The segments. That of the rows with none is never mined.
-- Reads: rows. Takes: keys, support (a fraction), min_count, min_baskets.
-- Returns: segment, root (the id of its empty itemset), baskets, min_count, is_mined.
SELECT segment, CAST(-row_number() OVER (ORDER BY segment) AS INTEGER) AS root, baskets,
    greatest({{ d.div("(baskets * " ~ support.numerator ~ " + " ~ (support.denominator - 1) ~ ")", support.denominator) }}, {{ min_count }}) AS min_count,
    segment IS NOT NULL AND baskets >= {{ min_baskets }} AS is_mined
FROM (SELECT segment, count(DISTINCT {{ whole_key(keys) }}) AS baskets FROM {{ rows }} GROUP BY segment) AS sizes
WHERE baskets > 0

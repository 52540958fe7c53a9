{% from "association/_macros.sql" import in_partition %}
-- The frequent candidates, counted from their parents' masks. Numbered candidates are grouped by
-- their number alone, which lets DuckDB count in an array.
-- Reads: masks, candidates. Takes: min_count (with 0, even a candidate in no basket has a row), is_numbered,
-- partition and partitions (of the parents).
-- Returns: parent, sibling, count, item_bit (the sibling's, which the new itemset inherits).
{% set key = "candidate.number" if is_numbered else "candidate.parent, candidate.sibling, candidate.item_bit" %}
WITH frequent AS (
    SELECT {{ key }}, CAST(sum(basket.weight) AS BIGINT) AS count
    FROM {{ masks }} AS basket
    JOIN {{ candidates }} AS candidate ON candidate.parent = basket.prefix
    WHERE (basket.mask & candidate.item_bit) <> 0 AND {{ in_partition(d, "basket.prefix", partition, partitions) }}
    GROUP BY {{ key }}
    HAVING sum(basket.weight) >= {{ min_count }}
)
SELECT parent, sibling, coalesce(count, 0) AS count, item_bit
{% if is_numbered %}
FROM {{ candidates }} AS candidate
{{ "LEFT " if not min_count }}JOIN frequent ON frequent.number = candidate.number
WHERE {{ in_partition(d, "candidate.parent", partition, partitions) }}
{% else %}
FROM frequent
{% endif %}

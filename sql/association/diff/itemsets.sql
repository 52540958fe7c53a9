{% from "association/_macros.sql" import segment_key %}
{% from "association/diff/_macros.sql" import set_key %}
-- The frequent itemsets of both periods, under keys that can be joined.
-- Reads: periods (each with its itemsets). Takes: is_segmented.
-- Returns: period, segment_key, items, count.
{% for period in periods %}
SELECT {{ loop.index }} AS period, {{ segment_key(d, is_segmented) }} AS segment_key,
    {{ set_key(d, "items") }} AS items, CAST(count AS BIGINT) AS count
FROM {{ period.itemsets }}{{ " UNION ALL" if not loop.last }}
{% endfor %}

-- The values of each column, numbered from 1 in ascending order. NULL is 0.
-- Reads: records. Takes: attributes (each an id, and whether it is numeric).
-- Returns: attribute, code, the value as word or as number, and whether several records share it.
SELECT attribute, word, number, records > 1 AS is_shared,
    CAST(CASE WHEN word IS NULL AND number IS NULL THEN 0 ELSE row_number() OVER (
        PARTITION BY attribute ORDER BY number NULLS LAST, {{ d.sortable("word", true) }} NULLS LAST
    ) END AS INTEGER) AS code
FROM (
{% for id, is_number in attributes %}
    SELECT {{ id }} AS attribute, count(*) AS records,
        {{ "CAST(NULL AS " ~ d.text ~ ")" if is_number else "cell_" ~ id }} AS word,
        {{ "cell_" ~ id if is_number else "CAST(NULL AS " ~ d.double ~ ")" }} AS number
    FROM {{ records }} WHERE label IS NOT NULL GROUP BY cell_{{ id }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS every_value

-- The values of each column, numbered from 1 in ascending order. NULL is 0.
-- Reads: records. Takes: attributes (each an id, and the column that its values go in).
-- Returns: attribute, code, the value as word, number or exact (a decimal), and whether several records share it.
{% set types = {"word": d.text, "number": d.double, "exact": d.decimal} %}
{% set has_decimals = "exact" in attributes | map("last") %}
SELECT attribute, word, number, exact, records > 1 AS is_shared,
    CAST(CASE WHEN word IS NULL AND number IS NULL AND exact IS NULL THEN 0 ELSE row_number() OVER (
        PARTITION BY attribute ORDER BY number NULLS LAST, {{ "exact NULLS LAST, " if has_decimals }}{{ d.collate_binary("word", true) }} NULLS LAST
    ) END AS INTEGER) AS code
FROM (
{% for id, own in attributes %}
    SELECT {{ id }} AS attribute, count(*) AS records
    {%- for column, type in types.items() %}, {{ "cell_" ~ id if column == own else "CAST(NULL AS " ~ type ~ ")" }} AS {{ column }}{% endfor %}

    FROM {{ records }} WHERE label IS NOT NULL GROUP BY cell_{{ id }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS every_value

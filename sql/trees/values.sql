-- The values of each attribute that gets a branch per value, numbered from 1 in ascending order. NULL is 0.
-- Reads: records. Takes: attributes (each an id, a cell's number, and whether it is numeric).
-- Returns: attribute, code, and the value as word or as number.
SELECT attribute, word, number,
    CAST(CASE WHEN word IS NULL AND number IS NULL THEN 0 ELSE row_number() OVER (
        PARTITION BY attribute ORDER BY number NULLS LAST, {{ d.sortable("word", true) }} NULLS LAST
    ) END AS INTEGER) AS code
FROM (
    SELECT 0 AS attribute, CAST(NULL AS {{ d.text }}) AS word, CAST(NULL AS {{ d.double }}) AS number WHERE false
{% for id, cell, is_number in attributes %}
    UNION ALL
    SELECT {{ id }}, {{ "CAST(NULL AS " ~ d.text ~ "), cell" if is_number else "cell, CAST(NULL AS " ~ d.double ~ ")" }}
    FROM (SELECT DISTINCT cell_{{ cell }} AS cell FROM {{ records }} WHERE label IS NOT NULL) AS cells
{% endfor %}
) AS every_value

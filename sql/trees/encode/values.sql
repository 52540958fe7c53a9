-- The values of each column, numbered from 1 in ascending order. NULL is 0.
-- Reads: records. Takes: attributes (each an id, and the column that its values go in).
-- Returns: attribute, code, the value (in text_value, double_value or decimal_value).
{% set types = {"text_value": d.text, "double_value": d.double, "decimal_value": d.decimal} %}
{% set has_decimals = "decimal_value" in attributes | map("last") %}
SELECT attribute, text_value, double_value, decimal_value,
    CAST(CASE WHEN text_value IS NULL AND double_value IS NULL AND decimal_value IS NULL THEN 0 ELSE row_number() OVER (
        PARTITION BY attribute ORDER BY double_value NULLS LAST, {{ "decimal_value NULLS LAST, " if has_decimals }}{{ d.collate_binary("text_value", true) }} NULLS LAST
    ) END AS INTEGER) AS code
FROM (
{% for id, value_column in attributes %}
    SELECT {{ id }} AS attribute
    {%- for column, type in types.items() %}, {{ "cell_" ~ id if column == value_column else "CAST(NULL AS " ~ type ~ ")" }} AS {{ column }}{% endfor %}

    FROM {{ records }} WHERE label IS NOT NULL GROUP BY cell_{{ id }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS every_value

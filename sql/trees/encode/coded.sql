-- The records with the codes of some more of their columns.
-- Reads: records, values. Takes: kept (columns), columns (each an id, its column in values, whether it has NULLs,
-- whether it is split at a threshold).
-- Returns: the kept columns, and code_ID for each of columns; with a threshold, that is a value_rank as in
-- trees/grow/thresholds/_macros.sql.
SELECT record.{{ kept | join(", record.") }}
{%- for id, _, _, is_threshold in columns %},
    {{ "2 * value_%d.code + CAST(value_%d.is_repeated AS INTEGER)" | format(id, id) if is_threshold else "coalesce(value_%d.code, 0)" | format(id) }} AS code_{{ id }}
{%- endfor %}

FROM {{ records }} AS record
{% for id, value_column, has_null, _ in columns %}
{{ "LEFT " if has_null }}JOIN (
    SELECT {{ value_column }} AS cell, code, is_repeated FROM {{ values }} WHERE attribute = {{ id }}
) AS value_{{ id }} ON value_{{ id }}.cell = record.cell_{{ id }}
{% endfor %}

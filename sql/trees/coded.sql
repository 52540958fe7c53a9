-- The records with the codes of some more of their columns.
-- Reads: records, values. Takes: kept (columns), columns (each an id, its column in values, has it NULLs, is it cut).
-- Returns: the kept columns, and code_ID for each of columns; for one that is cut, a cell as in _sweep.sql.
SELECT record.{{ kept | join(", record.") }}
{%- for id, _, _, is_cut in columns %},
    {{ "2 * value_%d.code + CAST(value_%d.is_shared AS INTEGER)" | format(id, id) if is_cut else "coalesce(value_%d.code, 0)" | format(id) }} AS code_{{ id }}
{%- endfor %}

FROM {{ records }} AS record
{% for id, kind, has_null, _ in columns %}
{{ "LEFT " if has_null }}JOIN (
    SELECT {{ kind }} AS cell, code, is_shared FROM {{ values }} WHERE attribute = {{ id }}
) AS value_{{ id }} ON value_{{ id }}.cell = record.cell_{{ id }}
{% endfor %}

-- The records with the codes of some more of their columns.
-- Reads: records, values (in the form of values, or of ranks). Takes: kept (columns), columns (each an id,
-- whether it has NULLs, and its column in values; none in ranks).
-- Returns: the kept columns, and code_ID for each of columns. From ranks that is a value_rank.
SELECT record.{{ kept | join(", record.") }}
{%- for id, _, value_column in columns %},
    {{ ("coalesce(value_%d.code, 0)" if value_column else "value_%d.code") | format(id) }} AS code_{{ id }}
{%- endfor %}

FROM {{ records }} AS record
{% for id, has_null, value_column in columns %}
{{ "LEFT " if has_null }}JOIN (
    SELECT {{ value_column ~ " AS cell, code" if value_column else "cell, value_rank AS code" }} FROM {{ values }} WHERE attribute = {{ id }}
) AS value_{{ id }} ON value_{{ id }}.cell = record.cell_{{ id }}
{% endfor %}

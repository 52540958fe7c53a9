{% from "sources/files/_macros.sql" import normalized %}
-- A basket for each row of a file that has an item or an id. DuckDB only.
-- Takes: rows (a SELECT of fields, or of cell_1 to cell_width), width, keys (each a name and a position), left_out
-- (all positions that hold no items).
-- Returns: the keys, items.
{% set fields %}{% if width %}[{% for position in range(1, width + 1) %}cell_{{ position }}{{ ", " if not loop.last }}{% endfor %}]{% else %}fields{% endif %}{% endset %}
{% set items = "list_filter(texts, lambda text, nth: nth NOT IN (" ~ left_out | join(", ") ~ "))" if left_out else "texts" %}
SELECT {% for name, position in keys %}texts[{{ position }}] AS {{ name }}, {% endfor %}{{ d.array_compact(items) }} AS items
FROM (
    SELECT list_transform({{ fields }}, lambda field: {{ normalized("field") }}) AS texts
    FROM (
{{ rows }}
    )
    {{ d.optimization_fence }}
)
WHERE list_count(texts) > 0

{% from "sources/files/_macros.sql" import normalized %}
-- A basket for each row of a file that has an item. DuckDB only.
-- Takes: rows (a SELECT of fields, or of cell_1 to cell_width), width.
-- Returns: items.
{% set fields %}{% if width %}[{% for position in range(1, width + 1) %}cell_{{ position }}{{ ", " if not loop.last }}{% endfor %}]{% else %}fields{% endif %}{% endset %}
SELECT items
FROM (
    SELECT {{ d.array_compact("list_transform(" ~ fields ~ ", lambda field: " ~ normalized("field") ~ ")") }} AS items
    FROM (
{{ rows }}
    )
    {{ d.optimization_fence }}
)
WHERE len(items) > 0

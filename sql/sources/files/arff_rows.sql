-- The rows of an ARFF file as text, from the JSON Lines in which its parser left them. DuckDB only.
-- Takes: path, max_line_size, is_sparse, cells (each a position, its value where a sparse row omits it, and a
-- date_format).
-- Returns: cell_N for each of those positions, and of a sparse file listed_cells: the position and cell of each.
SELECT
{% for each in cells %}
    {% set key = each.position - 1 %}
    {% set cell = "cells[" ~ (key if is_sparse else each.position) ~ "]" %}
    {% if each.default %}
    CASE WHEN map_contains(cells, {{ key }}) THEN {{ cell }} ELSE {{ each.default }} END
    {%- elif each.date_format %}
    CAST(CAST(strptime({{ cell }}, {{ each.date_format }}) AS {{ "TIMESTAMP" if "%M" in each.date_format else "DATE" }}) AS VARCHAR)
    {%- else %}
    {{ cell }}
    {%- endif %} AS cell_{{ each.position }},
{% endfor %}
{% if is_sparse %}
    list_transform(map_entries(cells), lambda entry: {'position': entry.key + 1, 'cell': entry.value}) AS listed_cells
{% endif %}
FROM read_json(
    {{ path }}, columns = {'cells': '{{ "MAP(INTEGER, VARCHAR)" if is_sparse else "VARCHAR[]" }}'},
    format = 'newline_delimited', hive_partitioning = false, maximum_object_size = {{ max_line_size }}
)

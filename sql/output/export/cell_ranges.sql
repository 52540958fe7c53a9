-- What a workbook needs to know of each column before its first row is written. DuckDB only.
-- Reads: cells (a query). Takes: is_text (for each column).
-- Returns: the number of rows, then for each column: its least and greatest value, its longest text, and that row.
SELECT count(*)
{%- for text in is_text %},
    {% set cell = "cell_" ~ loop.index %}
    {% if text %}
    row(0, 0, coalesce(max(length({{ cell }})), 0), arg_max(position, length({{ cell }})))
    {%- else %}
    row(min({{ cell }}), max({{ cell }}), 0, 0)
    {%- endif %}
{%- endfor %}

FROM (
    SELECT *, row_number() OVER () AS position
    FROM ({{ cells }}) AS cells({% for text in is_text %}cell_{{ loop.index }}{{ ", " if not loop.last }}{% endfor %})
)

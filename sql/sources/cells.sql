{% from "sources/_words.sql" import tidy %}
-- Some columns of a file as trimmed text; a blank or missing cell is NULL. DuckDB only.
-- Blank rows are left out, and so is the header where it comes again, as in files joined end to end.
-- Takes: rows (a SELECT of cell_1 to cell_width), width, columns, missing, has_blank_rows, header.
-- Returns: the columns, under the header's names.
SELECT
{% for column in columns %}
    {% set cell = tidy("cells.cell_" ~ column.place) %}
    {% if column.is_list %}
    list_transform(cells.cell_{{ column.place }}, lambda item: {{ tidy("item") }})
    {%- elif missing %}
    CASE WHEN {{ cell }} NOT IN ({{ missing | join(", ") }}) THEN {{ cell }} END
    {%- else %}
    {{ cell }}
    {%- endif %} AS {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
FROM (
{{ rows }}
) AS cells
{% if has_blank_rows %}
WHERE CASE
{% if header %}
    {% set place, name = header[-1] %}
    WHEN contains(cells.cell_{{ place }}, {{ name }}) THEN
        list_transform([{% for place, name in header %}cells.cell_{{ place }}{{ ", " if not loop.last }}{% endfor %}], lambda cell: {{ tidy("cell") }})
        IS DISTINCT FROM [{{ header | map("last") | join(", ") }}]
{% endif %}
    WHEN ascii(cells.cell_{{ columns[0].place }}) BETWEEN 33 AND 126 THEN true
    ELSE regexp_matches(
        concat({% for place in range(1, width + 1) %}cells.cell_{{ place }}{{ ", " if not loop.last }}{% endfor %}), '[^\s\pZ]'
    )
END
{% endif %}

{% from "sources/files/_parsing.sql" import unless_missing %}
{% from "sources/files/_macros.sql" import normalized %}
-- Some columns of a file as trimmed text; a blank or missing cell is NULL. DuckDB only.
-- Blank rows are left out, and so is the header where it comes again, as in files joined end to end.
-- Takes: rows (a SELECT of cell_1, cell_2, ...), columns, missing, checked (the positions in which to
-- look for such rows), header (its cells in those positions).
-- Returns: the columns, under the header's names.
{# Planning takes milliseconds for each column's CASE, so a wide row shares one. #}
{% set is_wide = columns | length > 50 and not columns | selectattr("is_list") | list %}
{% if is_wide %}
SELECT {% for column in columns %}texts[{{ loop.index }}] AS {{ column.name }}{{ ", " if not loop.last }}{% endfor %}

FROM (
SELECT list_transform(
    [{% for column in columns %}cells.cell_{{ column.position }}{{ ", " if not loop.last }}{% endfor %}],
    lambda cell: {{ unless_missing(normalized("cell"), missing) }}
) AS texts
{% else %}
SELECT
{% for column in columns %}
    {% if column.is_list %}
    list_transform(cells.cell_{{ column.position }}, lambda item: {{ normalized("item") }})
    {%- else %}
    {{ unless_missing(normalized("cells.cell_" ~ column.position), missing) }}
    {%- endif %} AS {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
{% endif %}
FROM (
{{ rows }}
) AS cells
{% if checked %}
{% set first = "cells.cell_" ~ checked[0] %}
{% set row %}[{% for position in checked %}cells.cell_{{ position }}{{ ", " if not loop.last }}{% endfor %}]{% endset %}
WHERE CASE
    -- One cheap test spares nearly every row the exact ones.
    WHEN unicode({{ first }}) BETWEEN 33 AND 126
    {%- if header %} AND CASE
        WHEN starts_with({{ first }}, {{ header[0] }}) THEN unicode({{ first }}[length({{ header[0] }}) + 1]) BETWEEN 33 AND 126
        ELSE true
    END{% endif %} THEN true
    ELSE list_transform({{ row }}, lambda cell: coalesce({{ normalized("cell") }}, '')) NOT IN (
        [{{ (["''"] * checked | length) | join(", ") }}]{{ ", [" ~ header | join(", ") ~ "]" if header }}
    )
END
{% endif %}
{{ ") AS wide" if is_wide }}

{% from "sources/files/_parsing.sql" import unless_missing %}
{% from "sources/files/_macros.sql" import normalized %}
-- Some columns of a file as trimmed text; a blank or missing cell is NULL. DuckDB only.
-- Blank rows are left out, and so is the header where it comes again, as in files joined end to end.
-- Takes: rows (a SELECT of cell_1, cell_2, ...), columns, missing, checked (the positions in which to
-- look for such rows), header (its cells in those positions), filled (the positions of --fill-down),
-- matrix (optional, as sources.files.loading describes it).
-- Returns: the columns, under the header's names, and a list of the matrix's cells.
{% macro without_leading_zeros(cell) %}regexp_replace({{ cell }}, '^([+-]?)0+(\d)', '\1\2'){% endmacro %}
{% set data_rows %}
SELECT * FROM (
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
{% endset %}
{% set source %}
{% if filled %}
(
SELECT * REPLACE (
    {% for position in filled %}
    {% set cell = "cell_" ~ position %}
    -- Without an ORDER BY, the window streams through the rows in the file's order.
    last_value({{ normalized(cell) }} IGNORE NULLS) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS {{ cell }},
    {% endfor %}
)
FROM ({{ data_rows }})
)
{% else %}
({{ data_rows }})
{% endif %}
{% endset %}
{# Planning takes milliseconds for each column's CASE, so a wide row shares one. #}
{% set is_wide = columns | length > 50 and not columns | selectattr("is_list") | list %}
SELECT
{% for column in columns %}
    {% set cell = "cells.cell_" ~ column.position %}
    {% set text = "texts[" ~ loop.index ~ "]" if is_wide else unless_missing(normalized(cell), missing) %}
    {% if column.is_list %}
    list_transform({{ cell }}, lambda item: {{ normalized("item") }})
    {%- else %}
    {{ without_leading_zeros(text) if column.is_number else text }}
    {%- endif %} AS {{ column.name }},
{% endfor %}
{% if matrix %}
    {% set is_kept = "cell NOT IN (" ~ matrix.zeros | join(", ") ~ ")" %}
    list_filter(
        list_concat(
    {% if matrix.dense %}
            list_transform(
                [{% for position, _ in matrix.dense %}cells.cell_{{ position }}, {% endfor %}],
                lambda cell, nth: CASE WHEN {{ is_kept }} THEN {
                    'position': {{ "[" ~ matrix.dense | map("last") | join(", ") ~ "][nth]" if matrix.sparse else "nth" }}, 'cell': cell
                } END
            ),
    {% endif %}
    {% if matrix.sparse %}
            list_transform(listed_cells, lambda entry: {'position': {{ matrix.sparse }}[entry.position], 'cell': entry.cell}),
    {% endif %}
            []
        ),
        lambda entry: entry.position > 0
    ) AS {{ matrix.name }}
{% endif %}
{% if is_wide %}
FROM (
    SELECT {{ "cells.*, " if matrix }}list_transform(
        [{% for column in columns %}cells.cell_{{ column.position }}, {% endfor %}],
        lambda cell: {{ unless_missing(normalized("cell"), missing) }}
    ) AS texts
    FROM {{ source }} AS cells
) AS cells
{% else %}
FROM {{ source }} AS cells
{% endif %}

{% from "foreign/_macros.sql" import is_between, on_wire %}
-- The chosen columns of the rows that pass --where, and that a window needs.
-- Reads: table. Takes: columns, where and window (both optional).
-- Returns: column_1, column_2, ...
SELECT
{% for column in columns %}
    {{ on_wire(column, column.name) }} AS column_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
WHERE {{ where or "1 = 1" }}
{% if window %}
{% set time = window.column %}
{% set is_inside = is_between(time, window.start, window.end) %}
    AND ({{ is_inside }} OR {{ time }} IS NULL OR NOT {{ is_between(time, window.first_day, window.last_day) }}
    {# A column at a time, since not every database compares rows. That lets more rows pass, never fewer. #}
    {% for key in window["keys"] %}
        {{ "OR" if loop.first else "AND" }} {{ key }} IN (SELECT {{ key }} FROM {{ table }} WHERE {{ is_inside }})
    {% endfor %}
    )
{% endif %}

-- Each item's label, and the names of its categories: column=widest > ... > own. Quotes keep a > in a
-- value from passing for a step, and a wider category that is unknown is left blank.
-- Reads: properties. Takes: levels (the names of the columns, narrowest first), has_label.
-- Returns: item, label, name_1, name_2, ...
{% macro step(level) -%}
{% set value = "category_" ~ level %}
CASE WHEN translate({{ value }}, '>"', '') <> {{ value }} THEN '"' || replace({{ value }}, '"', '""') || '"' ELSE {{ value }} END
{%- endmacro %}
SELECT item, coalesce({{ "label, " if has_label }}CAST(item AS {{ d.text }})) AS label
{%- for column in levels %},
    {{ column }} || '='
    {% for wider in range(levels | length, loop.index, -1) %}
        || coalesce({{ step(wider) }}, '') || ' > '
    {% endfor %}
        || {{ step(loop.index) }} AS name_{{ loop.index }}
{%- endfor %}

FROM {{ properties }}

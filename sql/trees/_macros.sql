{# Macros that the tree templates share. #}

{# The branch that a comparison of two values takes: 1 if it holds, 2 if not, 0 if a value is missing. #}
{% macro comparison_code(left, operator, right) -%}
CASE WHEN {{ left }} {{ operator }} {{ right }} THEN 1 WHEN NOT ({{ left }} {{ operator }} {{ right }}) THEN 2 ELSE 0 END
{%- endmacro %}

{% macro number_as_text(d, number) -%}
CASE WHEN abs({{ number }}) < 1e15 AND {{ number }} = floor({{ number }}) THEN CAST(CAST({{ number }} AS BIGINT) AS {{ d.text }}) {# -#}
ELSE CAST({{ number }} AS {{ d.text }}) END
{%- endmacro %}

{% macro decimal_as_text(d, number) -%}
CASE WHEN {{ number }} = floor({{ number }}) THEN CAST(CAST({{ number }} AS DECIMAL(38, 0)) AS {{ d.text }}) {# -#}
ELSE CAST({{ number }} AS {{ d.text }}) END
{%- endmacro %}

{# Rows of values, as a table. #}
{% macro inline(rows, alias, columns) -%}
(VALUES {% for row in rows %}({{ row | join(", ") }}){{ ", " if not loop.last }}{% endfor %}) AS {{ alias }} ({{ columns }})
{%- endmacro %}

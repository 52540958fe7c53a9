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

{# Of a Jinja list of numbers, the one of this class, as a double. #}
{% macro by_class(d, numbers, class) -%}
CASE {{ class }}{% for number in numbers %} WHEN {{ loop.index0 }} THEN {{ double(d, number) }}{% endfor %} END
{%- endmacro %}

{# A Jinja number as a double, to its last digit. #}
{% macro double(d, number) %}CAST('{{ number }}' AS {{ d.double }}){% endmacro %}

{# A row weight as a number of rows. Without a `unit` it is that already. #}
{% macro row_count(d, row_weight, unit) %}{{ "CAST(" ~ row_weight ~ " AS " ~ d.double ~ ") / " ~ unit if unit else row_weight }}{% endmacro %}

{# Single values, as a table. #}
{% macro listed(values, alias, column) %}{{ inline(values | batch(1), alias, column) }}{% endmacro %}

{# Rows of values, as a table. #}
{% macro inline(rows, alias, columns) -%}
(VALUES {% for row in rows %}({{ row | join(", ") }}){{ ", " if not loop.last }}{% endfor %}) AS {{ alias }} ({{ columns }})
{%- endmacro %}

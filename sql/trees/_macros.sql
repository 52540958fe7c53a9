{# Macros that the tree templates share. #}

{# The branch that a comparison of two cells takes: 1 if it holds, 2 if not, 0 if a cell is missing. #}
{% macro outcome(left, operator, right) -%}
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

{# -p log2 p for p = part / whole, in whole units of 2^-50 bits. Sums of integers do not depend on the order
   of the rows, as sums of floats do. `bits` turns such a sum back. #}
{% macro information(d, part, whole, may_be_zero=false) -%}
{% set p = "(CAST(" ~ part ~ " AS " ~ d.double ~ ") / " ~ whole ~ ")" %}
{% set units = "CAST(floor(" ~ p ~ " * " ~ d.log2(p) ~ " * " ~ -(2 ** 50) ~ ") AS BIGINT)" %}
{{ "CASE WHEN " ~ part ~ " > 0 THEN " ~ units ~ " ELSE 0 END" if may_be_zero else units }}
{%- endmacro %}

{% macro bits(d, units) -%}
(CAST({{ units }} AS {{ d.double }}) / {{ 2 ** 50 }})
{%- endmacro %}

{# Rows of values, as a table. #}
{% macro inline(rows, alias, columns) -%}
(VALUES {% for row in rows %}({{ row | join(", ") }}){{ ", " if not loop.last }}{% endfor %}) AS {{ alias }} ({{ columns }})
{%- endmacro %}

{% from "trees/predict/_traversal.sql" import incomplete, read_cells, same_cells, weighted_predictions %}
{#
-- A tree as a query that needs neither sqlmine nor its tables. It predicts as trees/predict/predictions does.
-- Takes: table, plan, steps (the nodes, each as it is entered and as it is left), type (of the target), and
-- for C4.5 the rows of branches and distributions.
-- Returns: the table's columns, prediction, probability.
#}
{% macro condition(step) -%}
{% set test = plan.tests[step.attribute_id] %}
{% if test.other and step.is_null %}cell.{{ test.cell }} IS NULL OR cell.{{ test.other }} IS NULL
{%- elif step.is_null %}cell.{{ test.cell }} IS NULL
{%- elif test.other %}cell.{{ test.cell }} {{ step.operator }} cell.{{ test.other }}
{%- elif test.value_column == "text_value" %}cell.{{ test.cell }} {{ step.operator }} {{ step.value }}
{%- else %}cell.{{ test.cell }} {{ step.operator }} CAST({{ step.value }} AS {{ d.decimal if test.value_column == "decimal_value" else d.double }})
{%- endif %}
{%- endmacro %}
{% macro decision(column, type) %}
    {{ "coalesce(weighted." ~ column ~ ", " if distributions }}CAST(
{% for step in steps %}
{% set indent = "  " * (step.depth + 4) %}
{% if step.is_leaving %}
{{ indent }}  ELSE {{ step[column] }}
{{ indent }}END
{% else %}
{{ indent }}{{ "WHEN " ~ condition(step) ~ " THEN " if step.depth }}{{ step[column] if step.is_leaf else "CASE" }}
{% endif %}
{% endfor %}
    AS {{ type }}){{ ")" if distributions }} AS {{ column }}
{%- endmacro %}
{% macro typed_literals(rows, types) %}
    SELECT {% for name, type in types.items() %}{{ "CAST(" ~ name ~ " AS " ~ type ~ ") AS " if type }}{{ name }}{{ ", " if not loop.last }}{% endfor %}

    FROM (VALUES
{% for row in rows %}
        ({% for value in row %}{{ "NULL" if value is none else value }}{{ ", " if not loop.last }}{% endfor %}){{ "," if not loop.last }}
{% endfor %}
    ) AS literals ({{ types | join(", ") }})
{%- endmacro %}
-- A decision tree from sqlmine. A value that it has not seen gets the majority of the node where it stops.
SELECT
    source.*,
{{ decision("prediction", type) }},
{{ decision("probability", d.double) }}
FROM {{ table }} AS source
{% if plan.cells %}
-- The columns as the tree reads them. A missing value is NULL.
CROSS JOIN LATERAL (
    SELECT {{ read_cells(d, plan) }}
    {{- " " ~ d.lateral_fence if d.lateral_fence }}
) AS cell
{% endif %}
{% if distributions %}
-- The rest is only for rows that meet a missing value. Such a row goes down every branch, with that branch's
-- share of its weight, and gets the class with the most weight at the nodes where it stops.
LEFT JOIN (
WITH {{ incomplete(d, plan, table) }},
tree_branches AS (
{{ typed_literals(branches, {"depth": none, "parent_id": none, "node_id": none, "attribute_id": none, "code": "INTEGER",
    "text_value": d.text, "double_value": d.double, "decimal_value": d.decimal, "share": d.double}) }}
),
tree_distributions AS (
{{ typed_literals(distributions, {"node_id": none, "class_id": none, "class": type, "probability": d.double}) }}
),
{{ weighted_predictions(d, plan, "tree_branches", "tree_distributions") -}}
) AS weighted ON {{ same_cells(d, plan, "weighted", "cell") }}
{% endif %}

{% from "trees/_words.sql" import cell %}
{#
-- A tree as a query that needs neither sqlmine nor its tables. It answers as prediction/predictions does.
-- Takes: table, steps (the nodes, each as it is entered and as it is left), type (of the target; optional).
-- Returns: the table's columns, prediction, probability.
#}
{% macro condition(step) -%}
{% if step.other and step.is_null %}{{ cell(d, step.column) }} IS NULL OR {{ cell(d, step.other) }} IS NULL
{%- elif step.is_null %}{{ cell(d, step.column) }} IS NULL
{%- elif step.other %}{{ cell(d, step.column) }} {{ step.operator }} {{ cell(d, step.other) }}
{%- elif step.is_number %}{{ cell(d, step.column) }} {{ step.operator }} CAST({{ step.value }} AS {{ d.double }})
{%- else %}{{ cell(d, step.column) }} {{ step.operator }} {{ step.value }}
{%- endif %}
{%- endmacro %}
{% macro decision(answer) %}
{% for step in steps %}
{% set indent = "  " * (step.depth + 4) %}
{% if step.is_leaving %}
{{ indent }}  ELSE {{ step[answer] }}
{{ indent }}END
{% else %}
{{ indent }}{{ "WHEN " ~ condition(step) ~ " THEN " if step.depth }}{{ step[answer] if step.is_leaf else "CASE" }}
{% endif %}
{% endfor %}
{% endmacro %}
-- A decision tree from sqlmine. A value that it has not seen gets the majority of the node where it stops.
SELECT
    source.*,
    CAST(
{{ decision("prediction") }}    AS {{ type }}) AS prediction,
    CAST(
{{ decision("probability") }}    AS {{ d.double }}) AS probability
FROM {{ table }} AS source

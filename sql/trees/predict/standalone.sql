{% from "trees/predict/_traversal.sql" import join_weighted, nested_case, outputs, read_cells, weighted_predictions %}
{#
-- A tree as a query that needs neither sqlmine nor its tables. It predicts as trees/predict/predictions does.
-- Takes: table, plan, steps, type (of the target), the rows of nodes, and for C4.5 those of branches and
-- distributions.
-- Returns: the table's columns, and the plan's outputs.
#}
{% macro typed_literals(rows, types) %}
    SELECT {% for name, type in types.items() %}{{ "CAST(" ~ name ~ " AS " ~ type ~ ") AS " if type }}{{ name }}{{ ", " if not loop.last }}{% endfor %}

    FROM (VALUES
{% for row in rows %}
        ({% for value in row %}{{ "NULL" if value is none else value }}{{ ", " if not loop.last }}{% endfor %}){{ "," if not loop.last }}
{% endfor %}
    ) AS literals ({{ types | join(", ") }})
{%- endmacro %}
{% set node_types = {"node_id": none} %}
{% for column, _ in plan.outputs %}{% set _ = node_types.update({column: type if loop.first else d.double}) %}{% endfor %}
-- A decision tree from sqlmine.
-- First, each column that it tests is converted to the type that it was learned with. A missing value is NULL.
WITH cells AS (
    SELECT {{ d.whole_row("source") }} AS source_row{{ ",\n        " ~ read_cells(d, plan) if plan.cells }}
    FROM {{ table }} AS source{{ " " ~ d.lateral_fence if d.lateral_fence }}
),
-- The tests lead each row to a node. ELSE is for a value that has no branch: the row then stops where it is.
stopped AS (
    SELECT *,
{{ nested_case(d, plan, steps) }}        AS node_id
    FROM cells
),
-- What each node predicts.
tree_nodes AS (
{{ typed_literals(nodes, node_types) }}
){{ "," if distributions }}
{% if distributions %}
-- The rest, up to the last SELECT, is only for rows that meet a missing value. Such a row goes down every branch,
-- with that branch's share of its weight, and gets the weighted mean of the nodes where it stops.
tree_branches AS (
{{ typed_literals(branches, {"depth": none, "parent_id": none, "node_id": none, "attribute_id": none, "code": "INTEGER",
    "text_value": d.text, "double_value": d.double, "decimal_value": d.decimal, "share": d.double}) }}
),
tree_distributions AS (
{{ typed_literals(distributions, {"node_id": none, "class_id": none, "class": type, "probability": d.double}) }}
),
weighted AS (
{{ weighted_predictions(d, plan, "cells", "tree_branches", "tree_nodes", "tree_distributions") -}}
)
{% endif %}
SELECT
    {{ d.row_columns("source_row") }},
{{ outputs(plan, distributions) -}}
FROM stopped
JOIN tree_nodes AS node ON node.node_id = stopped.node_id
{% if distributions %}
{{ join_weighted(d, plan, "stopped") }}
{% endif %}

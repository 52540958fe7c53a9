{% from "trees/predict/_traversal.sql" import cells_of, join_weighted, nested_case, outputs, read_cells, traverse, weighted_predictions %}
-- Each row goes down the tree, and takes the prediction of the node where it stops. With distributions, a row
-- that meets a missing value takes the weighted prediction of all the nodes that it may reach.
-- Reads: source, nodes, branches, distributions (optional). Takes: plan, steps (for a CASE in the place of
-- joins; optional), kept (each a column and its new name), keep_order.
-- Returns: the kept columns, and the plan's outputs.
{% set carried = kept | map("first") | list + ["row_position"] * keep_order %}
{% set cells = plan.cells | map("first") | list %}
WITH records AS (
    SELECT {% for name, _ in kept %}{{ name }}, {% endfor %}{{ d.row_number ~ " AS row_position, " if keep_order }}
        {{ read_cells(d, plan) or "NULL AS no_cells" }}
    FROM {{ source }} AS source
    {{ d.lateral_fence }}
),
{% if distributions %}
weighted AS (
{{ weighted_predictions(d, plan, cells_of(d, plan, source), branches, nodes, distributions) }}
),
{% endif %}
{% if steps %}
reached AS (
    SELECT *,
{{ nested_case(d, plan, steps) }}
        AS node_id
    FROM records
)
{% else %}
{{ traverse(d, plan, "records", branches, carried + (cells if distributions else [])) }}
{% endif %}
SELECT {% for name, new_name in kept %}reached.{{ name }} AS {{ new_name }}, {% endfor %}

{{ outputs(plan, distributions) }}
FROM reached
JOIN {{ nodes }} AS node ON node.node_id = reached.node_id
{% if distributions %}
{{ join_weighted(d, plan, "reached") }}
{% endif %}
{% if keep_order %}
ORDER BY reached.row_position
{% endif %}

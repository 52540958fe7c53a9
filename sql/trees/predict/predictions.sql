{% from "trees/predict/_traversal.sql" import incomplete, read_cells, same_cells, traverse, weighted_predictions %}
-- Each row goes down the tree, and takes the prediction of the node where it stops. With distributions, a row
-- that meets a missing value takes the weighted prediction of all the nodes that it may reach.
-- Reads: source, tree, branches, distributions (optional). Takes: plan, kept (each a column and its new
-- name), keep_order.
-- Returns: the kept columns, prediction, probability.
{% set carried = kept | map("first") | list + ["row_position"] * keep_order %}
WITH records AS (
    SELECT {% for name, _ in kept %}{{ name }}{{ ", " if not loop.last }}{% endfor %}{{ ", " ~ d.row_number ~ " AS row_position" if keep_order }}{{ "," if plan.cells }}
        {{ read_cells(d, plan) }}
    FROM {{ source }} AS source
    {{ d.lateral_fence }}
),
{% if distributions %}
with_weighted AS (
    SELECT records.*, weighted.prediction, weighted.probability
    FROM records
    LEFT JOIN (
WITH {{ incomplete(d, plan, source) }},
{{ weighted_predictions(d, plan, branches, distributions) }}
    ) AS weighted ON {{ same_cells(d, plan, "weighted", "records") }}
),
{{ traverse(d, plan, "with_weighted", branches, carried + ["prediction", "probability"]) }}
{% else %}
{{ traverse(d, plan, "records", branches, carried) }}
{% endif %}
SELECT {% for name, new_name in kept %}reached.{{ name }} AS {{ new_name }}, {% endfor %}

{% for column in ("prediction", "probability") %}
    {{ "coalesce(reached.%s, node.%s)" | format(column, column) if distributions else "node." ~ column }} AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM reached
JOIN {{ tree }} AS node ON node.node_id = reached.node_id
{% if keep_order %}
ORDER BY reached.row_position
{% endif %}

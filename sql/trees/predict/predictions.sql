{% from "trees/predict/_walk.sql" import incomplete, read_cells, same_cells, walk, weighted_answers %}
-- Each row walks down the tree, and takes the answer of the node where it stops. With distributions, a row
-- that meets a missing value takes the weighted answer of all the nodes that it may reach.
-- Reads: source, tree, branches, distributions (optional). Takes: plan, kept (each a column and its new
-- name), keep_order.
-- Returns: the kept columns, prediction, probability.
{% set carried = kept | map("first") | list + ["place"] * keep_order %}
WITH records AS (
    SELECT {% for name, _ in kept %}{{ name }}{{ ", " if not loop.last }}{% endfor %}{{ ", " ~ d.row_number ~ " AS place" if keep_order }}{{ "," if plan.cells }}
        {{ read_cells(d, plan) }}
    FROM {{ source }} AS source
    {{ d.lateral_fence }}
),
{% if distributions %}
answered AS (
    SELECT records.*, weighted.prediction, weighted.probability
    FROM records
    LEFT JOIN (
WITH {{ incomplete(d, plan, source) }},
{{ weighted_answers(d, plan, branches, distributions) }}
    ) AS weighted ON {{ same_cells(d, plan, "weighted", "records") }}
),
{{ walk(d, plan, "answered", branches, carried + ["prediction", "probability"]) }}
{% else %}
{{ walk(d, plan, "records", branches, carried) }}
{% endif %}
SELECT {% for name, new_name in kept %}walked.{{ name }} AS {{ new_name }}, {% endfor %}

{% for answer in ("prediction", "probability") %}
    {{ "coalesce(walked.%s, node.%s)" | format(answer, answer) if distributions else "node." ~ answer }} AS {{ answer }}{{ "," if not loop.last }}
{% endfor %}
FROM walked
JOIN {{ tree }} AS node ON node.node_id = walked.node_id
{% if keep_order %}
ORDER BY walked.place
{% endif %}

{% from "trees/_cells.sql" import cell %}
{% from "trees/_macros.sql" import comparison_code %}
{# Sending rows down a tree. `plan` is what trees.predict.traversal.Traversal.plan gives. #}

{% macro read_cells(d, plan) -%}
{% for alias, column in plan.cells %}{{ cell(d, column) }} AS {{ alias }}{{ ",\n        " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro same_cells(d, plan, left, right) -%}
{% for alias, _ in plan.cells %}{{ "\n    AND " if not loop.first }}{{ d.not_distinct(left ~ "." ~ alias, right ~ "." ~ alias) }}{% endfor %}
{%- endmacro %}

{# CTEs that take each row of `rows` from the root to the node where it stops, with a join per depth. The last
   is `reached`. If `is_weighted`, a missing value (code 0) takes every branch, with its share of the weight. #}
{% macro traverse(d, plan, rows, branches, carried, is_weighted=false) %}
{% set thresholds = plan.tests.values() | selectattr("is_threshold") | map(attribute="value_column") | unique | list %}
{% set inputs %}{% for id in plan.tests %}input_{{ id }}, {% endfor %}{% endset %}
{% set next = ["attribute_id"] + thresholds %}
splits AS (
    SELECT parent_id AS node_id{% for column in next %}, min({{ column }}) AS {{ column }}{% endfor %} FROM {{ branches }} GROUP BY parent_id
),
edges AS (
    SELECT branch.depth, CAST(branch.parent_id AS BIGINT) * {{ plan.codes }} + branch.code AS branch_key, branch.node_id,
        {{ "branch.share, " if is_weighted }}next.{{ next | join(", next.") }}
{% if is_weighted %}
    FROM (
        SELECT depth, parent_id, node_id, code, CAST(1 AS {{ d.double }}) AS share FROM {{ branches }}
        UNION ALL
        SELECT depth, parent_id, node_id, 0, share FROM {{ branches }}
    ) AS branch
{% else %}
    FROM {{ branches }} AS branch
{% endif %}
    LEFT JOIN splits AS next ON next.node_id = branch.node_id
),
{{ "depth_0" if plan.depths else "reached" }} AS (
    SELECT {% for name in carried %}record.{{ name }}, {% endfor %}

    {% for id, test in plan.tests.items() %}
        {% set tested = "record." ~ test.cell %}
        {%+ if test.operator %}{{ comparison_code(tested, test.operator, "record." ~ test.other) }}
        {%- elif test.is_threshold %}{{ tested }}
        {%- else %}CASE WHEN {{ tested }} IS NULL THEN 0 ELSE value_{{ id }}.code END
        {%- endif %} AS input_{{ id }},
    {% endfor %}
        1 AS node_id, {{ "CAST(1 AS " ~ d.double ~ ") AS weight, " if is_weighted }}root.{{ next | join(", root.") }}
    FROM {{ rows }} AS record
    CROSS JOIN (SELECT {% for column in next %}min({{ column }}) AS {{ column }}{{ ", " if not loop.last }}{% endfor %} FROM splits WHERE node_id = 1) AS root
    {% for id, test in plan.tests.items() if not test.operator and not test.is_threshold %}
    LEFT JOIN (
        SELECT DISTINCT {{ test.value_column }} AS cell, code FROM {{ branches }} WHERE attribute_id = {{ id }} AND code > 0
    ) AS value_{{ id }} ON value_{{ id }}.cell = record.{{ test.cell }}
    {% endfor %}
){{ "," if plan.depths }}
{% for ids in plan.depths %}
{{ "reached" if loop.last else "depth_" ~ loop.index }} AS (
    SELECT {% for name in carried %}above.{{ name }}, {% endfor %}{{ inputs }}
        coalesce(edge.node_id, above.node_id) AS node_id, {{ "above.weight * coalesce(edge.share, 1) AS weight, " if is_weighted }}edge.{{ next | join(", edge.") }}
    FROM depth_{{ loop.index0 }} AS above
    LEFT JOIN (SELECT * FROM edges WHERE depth = {{ loop.index }}) AS edge
        ON edge.branch_key = CAST(above.node_id AS BIGINT) * {{ plan.codes }} + CASE above.attribute_id
        {% for id in ids %}
            {% set test = plan.tests[id] %}
            WHEN {{ id }} THEN {{ comparison_code("input_" ~ id, "<=", "above." ~ test.value_column) if test.is_threshold else "input_" ~ id }}
        {% endfor %}
        END
){{ "," if not loop.last }}
{% endfor %}
{% endmacro %}

{# FROM and WHERE for the tested cells of the rows of `source` that lack one of them. #}
{% macro from_incomplete_rows(d, plan, source) -%}
FROM (
        SELECT {{ read_cells(d, plan) }}
        FROM {{ source }} AS source
    ) AS cells
    WHERE {{ plan.cells | map("first") | join(" IS NULL OR ") }} IS NULL
{%- endmacro %}

{# A CTE: each set of cells in `source` that lacks a value. It comes first, so that no other hides the table. #}
{% macro incomplete(d, plan, source) -%}
incomplete AS (
    SELECT DISTINCT * {{ from_incomplete_rows(d, plan, source) }}
)
{%- endmacro %}

{# CTEs and a SELECT: C4.5's prediction for each row of `incomplete` that meets a missing value on its way.
   Returns the cells, prediction and probability. #}
{% macro weighted_predictions(d, plan, branches, distributions) %}
{% set cells = plan.cells | map("first") | list %}
{% set key = cells | join(", ") %}
{{ traverse(d, plan, "incomplete", branches, cells, is_weighted=true) | trim }},
-- Integers add up the same in any order. Rounding makes a tie of sums that differ only by their errors.
votes AS (
    SELECT {{ key }}, class_id, class,
        round(CAST(sum(CAST(floor(weight * probability * {{ 2 ** 60 }}) AS BIGINT)) AS {{ d.double }}) / {{ 2 ** 60 }} * 1e12) / 1e12 AS probability
    FROM reached
    JOIN {{ distributions }} AS distribution ON distribution.node_id = reached.node_id
    WHERE weight < 1
    GROUP BY {{ key }}, class_id, class
)
SELECT {{ key }}, class AS prediction, probability
FROM (SELECT *, row_number() OVER (PARTITION BY {{ key }} ORDER BY probability DESC, class_id) AS class_rank FROM votes) AS ranked
WHERE class_rank = 1
{% endmacro %}

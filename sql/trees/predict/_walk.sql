{% from "trees/_cells.sql" import cell %}
{% from "trees/_macros.sql" import outcome %}
{# The walk down a tree. `plan` is what trees.walking.Walk.described gives. #}

{% macro read_cells(d, plan) -%}
{% for alias, column in plan.cells %}{{ cell(d, column) }} AS {{ alias }}{{ ",\n        " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro same_cells(d, plan, left, right) -%}
{% for alias, _ in plan.cells %}{{ "\n    AND " if not loop.first }}{{ d.not_distinct(left ~ "." ~ alias, right ~ "." ~ alias) }}{% endfor %}
{%- endmacro %}

{# CTEs that take each row of `rows` from the root to the node where it stops, with a join per depth. The last
   is `walked`. If `is_weighted`, a missing value (code 0) takes every branch, with its share of the weight. #}
{% macro walk(d, plan, rows, branches, carried, is_weighted=false) %}
{% set thresholds = plan.tests.values() | selectattr("is_threshold") | map(attribute="kind") | unique | list %}
{% set inputs %}{% for id in plan.tests %}input_{{ id }}, {% endfor %}{% endset %}
{% set next = ["attribute_id"] + thresholds %}
splits AS (
    SELECT parent_id AS node_id{% for column in next %}, min({{ column }}) AS {{ column }}{% endfor %} FROM {{ branches }} GROUP BY parent_id
),
ways AS (
    SELECT branch.depth, CAST(branch.parent_id AS BIGINT) * {{ plan.codes }} + branch.code AS way, branch.node_id,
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
{{ "depth_0" if plan.depths else "walked" }} AS (
    SELECT {% for name in carried %}record.{{ name }}, {% endfor %}

    {% for id, test in plan.tests.items() %}
        {% set own = "record." ~ test.cell %}
        {%+ if test.operator %}{{ outcome(own, test.operator, "record." ~ test.other) }}
        {%- elif test.is_threshold %}{{ own }}
        {%- else %}CASE WHEN {{ own }} IS NULL THEN 0 ELSE value_{{ id }}.code END
        {%- endif %} AS input_{{ id }},
    {% endfor %}
        1 AS node_id, {{ "CAST(1 AS " ~ d.double ~ ") AS weight, " if is_weighted }}root.{{ next | join(", root.") }}
    FROM {{ rows }} AS record
    CROSS JOIN (SELECT {% for column in next %}min({{ column }}) AS {{ column }}{{ ", " if not loop.last }}{% endfor %} FROM splits WHERE node_id = 1) AS root
    {% for id, test in plan.tests.items() if not test.operator and not test.is_threshold %}
    LEFT JOIN (
        SELECT DISTINCT {{ test.kind }} AS cell, code FROM {{ branches }} WHERE attribute_id = {{ id }} AND code > 0
    ) AS value_{{ id }} ON value_{{ id }}.cell = record.{{ test.cell }}
    {% endfor %}
){{ "," if plan.depths }}
{% for ids in plan.depths %}
{{ "walked" if loop.last else "depth_" ~ loop.index }} AS (
    SELECT {% for name in carried %}above.{{ name }}, {% endfor %}{{ inputs }}
        coalesce(way.node_id, above.node_id) AS node_id, {{ "above.weight * coalesce(way.share, 1) AS weight, " if is_weighted }}way.{{ next | join(", way.") }}
    FROM depth_{{ loop.index0 }} AS above
    LEFT JOIN (SELECT * FROM ways WHERE depth = {{ loop.index }}) AS way
        ON way.way = CAST(above.node_id AS BIGINT) * {{ plan.codes }} + CASE above.attribute_id
        {% for id in ids %}
            {% set test = plan.tests[id] %}
            WHEN {{ id }} THEN {{ outcome("input_" ~ id, "<=", "above." ~ test.kind) if test.is_threshold else "input_" ~ id }}
        {% endfor %}
        END
){{ "," if not loop.last }}
{% endfor %}
{% endmacro %}

{# A CTE: each set of cells in `source` that lacks a value. It comes first, so that no other hides the table. #}
{% macro incomplete(d, plan, source) -%}
incomplete AS (
    SELECT DISTINCT * FROM (
        SELECT {{ read_cells(d, plan) }}
        FROM {{ source }} AS source
    ) AS cells
    WHERE {{ plan.cells | map("first") | join(" IS NULL OR ") }} IS NULL
)
{%- endmacro %}

{# CTEs and a SELECT: C4.5's answer for each row of `incomplete` that meets a missing value on its way.
   Returns the cells, prediction and probability. #}
{% macro weighted_answers(d, plan, branches, distributions) %}
{% set cells = plan.cells | map("first") | list %}
{% set key = cells | join(", ") %}
{{ walk(d, plan, "incomplete", branches, cells, is_weighted=true) | trim }},
-- Integers add up the same in any order. Rounding makes a tie of sums that differ only by their errors.
votes AS (
    SELECT {{ key }}, class_id, class,
        round(CAST(sum(CAST(floor(weight * probability * {{ 2 ** 60 }}) AS BIGINT)) AS {{ d.double }}) / {{ 2 ** 60 }} * 1e12) / 1e12 AS probability
    FROM walked
    JOIN {{ distributions }} AS distribution ON distribution.node_id = walked.node_id
    WHERE weight < 1
    GROUP BY {{ key }}, class_id, class
)
SELECT {{ key }}, class AS prediction, probability
FROM (SELECT *, row_number() OVER (PARTITION BY {{ key }} ORDER BY probability DESC, class_id) AS place FROM votes) AS ranked
WHERE place = 1
{% endmacro %}

{% from "trees/_words.sql" import cell, outcome %}
-- Each row walks down the tree, a join per depth, and takes the answer of the node where it stops.
-- Reads: source, tree, branches. Takes: kept (each a column and its new name), tests (by attribute id),
-- depths (the attribute ids of each), codes (more than any code), keep_order.
-- Returns: the kept columns, prediction, probability.
{% set carried %}
{% for name, _ in kept %}{{ name }}, {% endfor %}{{ "place, " if keep_order }}
{% endset %}
{% set inputs %}{% for id in tests %}input_{{ id }}, {% endfor %}{% endset %}
WITH splits AS (
    SELECT parent_id AS node_id, min(attribute_id) AS attribute_id, min(number) AS threshold FROM {{ branches }} GROUP BY parent_id
),
ways AS (
    SELECT branch.depth, CAST(branch.parent_id AS BIGINT) * {{ codes }} + branch.code AS way, branch.node_id, next.attribute_id, next.threshold
    FROM {{ branches }} AS branch
    LEFT JOIN splits AS next ON next.node_id = branch.node_id
),
depth_0 AS (
    SELECT {{ carried }}
    {% for id, test in tests.items() %}
        {%+ if test.operator %}{{ outcome(cell(d, test.column), test.operator, cell(d, test.other)) }}
        {%- elif test.is_threshold %}{{ cell(d, test.column) }}
        {%- else %}CASE WHEN {{ cell(d, test.column) }} IS NULL THEN 0 ELSE value_{{ id }}.code END
        {%- endif %} AS input_{{ id }},
    {% endfor %}
        1 AS node_id, root.attribute_id, root.threshold
    FROM (SELECT *{{ ", " ~ d.row_number ~ " AS place" if keep_order }} FROM {{ source }}) AS source
    CROSS JOIN (SELECT min(attribute_id) AS attribute_id, min(threshold) AS threshold FROM splits WHERE node_id = 1) AS root
    {% for id, test in tests.items() if not test.operator and not test.is_threshold %}
    LEFT JOIN (
        SELECT DISTINCT {{ "number" if test.column.is_number else "word" }} AS cell, code FROM {{ branches }} WHERE attribute_id = {{ id }}
    ) AS value_{{ id }} ON value_{{ id }}.cell = {{ cell(d, test.column) }}
    {% endfor %}
)
{% for ids in depths %}
, depth_{{ loop.index }} AS (
    SELECT {{ carried }}{{ inputs }}coalesce(way.node_id, above.node_id) AS node_id, way.attribute_id, way.threshold
    FROM depth_{{ loop.index0 }} AS above
    LEFT JOIN (SELECT * FROM ways WHERE depth = {{ loop.index }}) AS way
        ON way.way = CAST(above.node_id AS BIGINT) * {{ codes }} + CASE above.attribute_id
        {% for id in ids %}
            WHEN {{ id }} THEN {{ outcome("input_" ~ id, "<=", "above.threshold") if tests[id].is_threshold else "input_" ~ id }}
        {% endfor %}
        END
)
{% endfor %}
SELECT {% for name, new_name in kept %}walked.{{ name }} AS {{ new_name }}, {% endfor %}node.prediction, node.probability
FROM depth_{{ depths | length }} AS walked
JOIN {{ tree }} AS node ON node.node_id = walked.node_id
{% if keep_order %}
ORDER BY walked.place
{% endif %}

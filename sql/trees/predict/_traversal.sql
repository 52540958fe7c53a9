{% from "trees/_cells.sql" import cell %}
{% from "trees/_macros.sql" import comparison_code, double %}
{# Sending rows down a tree. `plan` is what trees.predict.traversal.Traversal.plan gives. #}

{% macro read_cells(d, plan) -%}
{% for alias, column in plan.cells %}{{ cell(d, column) }} AS {{ alias }}{{ ",\n        " if not loop.last }}{% endfor %}
{%- endmacro %}

{# Joins `rows` to their weighted predictions. The first key is NULL in a complete row, which spares hashing its cells. #}
{% macro join_weighted(d, plan, rows) -%}
LEFT JOIN weighted ON weighted.is_incomplete = CASE WHEN {{ lacks_a_cell(plan, rows ~ ".") }} THEN true END
{%- for alias, _ in plan.cells %}{{ "\n    AND " ~ d.not_distinct("weighted." ~ alias, rows ~ "." ~ alias) }}{% endfor %}
{%- endmacro %}

{% macro condition(d, plan, step) -%}
{% set test = plan.tests[step.attribute_id] %}
{% if step.operator == "IS NULL" %}{{ test.cell }} IS NULL{{ " OR " ~ test.other ~ " IS NULL" if test.other }}
{%- else %}{{ test.cell }} {{ step.operator }} {{ test.other or (double(d, step.value) if step.value is float else step.value) }}
{%- endif %}
{%- endmacro %}

{# The node where a row stops, from its cells. `steps` is what trees.predict.nested_case.case_steps gives.
   A node that `is_otherwise` has no test, and goes on with the CASE of its parent. #}
{% macro nested_case(d, plan, steps) %}
{% for step in steps %}
{% set indent = "  " * (step.depth + 4) %}
{% if step.is_leaving %}
{% if not step.has_otherwise %}
{{ indent }}  ELSE {{ step.node_id }}
{% endif %}
{% if not step.is_otherwise %}
{{ indent }}END
{% endif %}
{% elif not step.is_otherwise %}
{{ indent }}{{ "WHEN " ~ condition(d, plan, step) ~ " THEN " if step.depth }}{{ step.node_id if step.is_leaf else "CASE" }}{{ "  -- " ~ step.comment if step.is_leaf and step.comment }}
{% elif step.is_leaf %}
{{ indent }}ELSE {{ step.node_id }}
{% endif %}
{% endfor %}
{% endmacro %}

{# Aggregates over rows of class_id and probability, each after a comma: the wanted classes side by side. #}
{% macro class_probabilities(plan) -%}
{% for id in plan.class_ids %}, coalesce(max(CASE WHEN class_id = {{ id }} THEN probability END), 0) AS probability_{{ id }}{% endfor %}
{%- endmacro %}

{# The end of a select list, from the row's `node`, or from its `weighted` prediction if it has one. #}
{% macro outputs(plan, is_weighted) -%}
{% for column, name in plan.outputs %}
    {{ "coalesce(weighted.%s, node.%s)" | format(column, column) if is_weighted else "node." ~ column }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
{%- endmacro %}

{# CTEs that take each row of `rows` from the root to the node where it stops, a depth at a time. The last is
   `reached`. If `is_weighted`, a missing value (code 0) takes every branch, with its share of the weight,
   unless there are more than plan.max_branches. #}
{% macro traverse(d, plan, rows, branches, carried, is_weighted=false) %}
{% set value_columns = plan.tests.values() | selectattr("node_operator") | map(attribute="value_column") | unique | list %}
{% set inputs %}{% for id in plan.tests %}input_{{ id }}, {% endfor %}{% endset %}
splits AS (
    SELECT node.node_id, coalesce(attribute_id, 0) AS attribute_id, first_child{% for column in value_columns %}, {{ column }}{% endfor %}

    FROM (SELECT 1 AS node_id UNION ALL SELECT node_id FROM {{ branches }}) AS node
    LEFT JOIN (
        SELECT parent_id, min(node_id) AS first_child{% for column in ["attribute_id"] + value_columns %}, min({{ column }}) AS {{ column }}{% endfor %}

        FROM {{ branches }}
        GROUP BY parent_id
    ) AS split ON split.parent_id = node.node_id
),
edges AS (
    SELECT depth, CAST(parent_id AS BIGINT) * {{ plan.codes }} + code AS branch_key, node_id, CAST(1 AS {{ d.double }}) AS share FROM {{ branches }}
{% if is_weighted %}
    UNION ALL
    SELECT depth, CAST(parent_id AS BIGINT) * {{ plan.codes }}, node_id, share FROM {{ branches }}
    WHERE parent_id IN (SELECT parent_id FROM {{ branches }} GROUP BY parent_id HAVING count(*) <= {{ plan.max_branches }})
{% endif %}
),
depth_0 AS (
    SELECT {% for name in carried %}record.{{ name }}, {% endfor %}

    {% for id, test in plan.tests.items() %}
        {% set tested = "record." ~ test.cell %}
        {%+ if test.operator %}{{ comparison_code(tested, test.operator, "record." ~ test.other) }}
        {%- elif test.node_operator %}{{ tested }}
        {%- else %}CASE WHEN {{ tested }} IS NULL THEN 0 ELSE value_{{ id }}.code END
        {%- endif %} AS input_{{ id }},
    {% endfor %}
        1 AS node_id{{ ", CAST(1 AS " ~ d.double ~ ") AS weight" if is_weighted }}
    FROM {{ rows }} AS record
    {% for id, test in plan.tests.items() if not test.operator and not test.node_operator %}
    LEFT JOIN (
        SELECT DISTINCT {{ test.value_column }} AS cell, code FROM {{ branches }} WHERE attribute_id = {{ id }} AND code > 0
    ) AS value_{{ id }} ON value_{{ id }}.cell = record.{{ test.cell }}
    {% endfor %}
),
{% for ids in plan.depths %}
{# The two children of a threshold are numbered in a row, so a row without a weight needs no edge to them. #}
{% set by_edge, by_number = [], [] %}
{% for id in ids %}{% set _ = (by_number if plan.tests[id].is_threshold and not is_weighted else by_edge).append(id) %}{% endfor %}
{# Planning time grows with the square of the number of CTEs that are merged into one. #}
{{ "reached" if loop.last else "depth_" ~ loop.index }} AS {{ d.materialized ~ " " if is_weighted and loop.index % 16 == 0 }}(
    SELECT {% for name in carried %}above.{{ name }}, {% endfor %}{{ inputs }}
        CASE WHEN split.attribute_id = 0 THEN above.node_id ELSE coalesce({{ "edge.node_id, " if by_edge }}
        {% for column in value_columns %}
            {% for id in by_number if plan.tests[id].value_column == column %}
            {{ "split.first_child + CAST(NOT (CASE split.attribute_id" if loop.first }} WHEN {{ id }} THEN input_{{ id }}
                {{- " END <= split." ~ column ~ ") AS INTEGER)," if loop.last }}
            {% endfor %}
        {% endfor %}
            above.node_id
        ) END AS node_id{{ ", above.weight * coalesce(edge.share, 1) AS weight" if is_weighted }}
    FROM depth_{{ loop.index0 }} AS above
    JOIN splits AS split ON split.node_id = above.node_id
    {% if by_edge %}
    LEFT JOIN (SELECT * FROM edges WHERE depth = {{ loop.index }}) AS edge
        ON edge.branch_key = CAST(above.node_id AS BIGINT) * {{ plan.codes }} + CASE split.attribute_id
        {% for id in by_edge %}
            {% set test = plan.tests[id] %}
            WHEN {{ id }} THEN {{ comparison_code("input_" ~ id, test.node_operator, "split." ~ test.value_column) if test.node_operator else "input_" ~ id }}
        {% endfor %}
        END
    {% endif %}
){{ "," if not loop.last }}
{% endfor %}
{% endmacro %}

{% macro lacks_a_cell(plan, prefix="") %}{{ prefix }}{{ plan.cells | map("first") | join(" IS NULL OR " ~ prefix) }} IS NULL{% endmacro %}

{# The tested cells of a table, as a subquery. #}
{% macro cells_of(d, plan, source) %}(SELECT {{ read_cells(d, plan) }} FROM {{ source }} AS source) AS cells{% endmacro %}

{# Integers add up the same in any order. Rounding makes a tie of sums that differ only by their errors. #}
{% macro weighted_sum(d, value) -%}
round(CAST(sum(CAST(floor(weight * {{ value }} * {{ 2 ** 60 }}) AS BIGINT)) AS {{ d.double }}) / {{ 2 ** 60 }} * 1e12) / 1e12
{%- endmacro %}

{# A query: C4.5's prediction for the cells of each of `rows` that meets a missing value on its way.
   Returns the cells, is_incomplete (always true) and the outputs. A tree with scores has every class at every node. #}
{% macro weighted_predictions(d, plan, rows, branches, nodes, distributions) %}
{% set cells = plan.cells | map("first") | list %}
{% set key = cells | join(", ") %}
WITH incomplete AS (
    SELECT DISTINCT {{ key }} FROM {{ rows }} WHERE {{ lacks_a_cell(plan) }}
),
{{ traverse(d, plan, "incomplete", branches, cells, is_weighted=true) | trim }},
votes AS (
    SELECT {{ key }}, class_id, class, {{ weighted_sum(d, "probability") }} AS probability{{ ", " ~ weighted_sum(d, "score") ~ " AS score" if plan.has_scores }}
    FROM reached
    JOIN {{ distributions }} AS distribution ON distribution.node_id = reached.node_id
{% if plan.has_scores %}
    JOIN (SELECT node_id, score FROM {{ nodes }} AS nodes) AS node ON node.node_id = reached.node_id
{% endif %}
    WHERE weight < 1
    GROUP BY {{ key }}, class_id, class
)
SELECT {{ key }}, count(*) > 0 AS is_incomplete,
    {{ d.min_by("class", "class_rank") }} AS prediction, max(probability) AS probability{{ ", max(score) AS score" if plan.has_scores }}{{ class_probabilities(plan) }}
FROM (SELECT *, row_number() OVER (PARTITION BY {{ key }} ORDER BY probability DESC, class_id) AS class_rank FROM votes) AS ranked
GROUP BY {{ key }}
{% endmacro %}

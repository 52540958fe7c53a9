{% from "trees/_cells.sql" import cell %}
{% from "trees/_macros.sql" import comparison_code, double %}
{# Sending rows down a tree. `plan` is what trees.predict.traversal.Traversal.plan gives. #}

{% macro read_cells(d, plan) -%}
{% for alias, column in plan.cells %}{{ cell(d, column) }} AS {{ alias }}{{ ",\n        " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro same_cells(d, plan, left, right) -%}
{% for alias, _ in plan.cells %}{{ "\n    AND " if not loop.first }}{{ d.not_distinct(left ~ "." ~ alias, right ~ "." ~ alias) }}{% endfor %}
{%- endmacro %}

{% macro condition(d, plan, step) -%}
{% set test = plan.tests[step.attribute_id] %}
{% if step.operator == "IS NULL" %}{{ test.cell }} IS NULL{{ " OR " ~ test.other ~ " IS NULL" if test.other }}
{%- else %}{{ test.cell }} {{ step.operator }} {{ test.other or (double(d, step.value) if step.value is float else step.value) }}
{%- endif %}
{%- endmacro %}

{# The node where a row stops, from its cells. `steps` is what trees.predict.nested_case.case_steps gives. #}
{% macro nested_case(d, plan, steps) %}
{% for step in steps %}
{% set indent = "  " * (step.depth + 4) %}
{% if step.is_leaving %}
{{ indent }}  ELSE {{ step.node_id }}
{{ indent }}END
{% else %}
{{ indent }}{{ "WHEN " ~ condition(d, plan, step) ~ " THEN " if step.depth }}{{ step.node_id if step.is_leaf else "CASE" }}{{ "  -- " ~ step.comment if step.is_leaf and step.comment }}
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

{# CTEs that take each row of `rows` from the root to the node where it stops, with a join per depth. The last
   is `reached`. If `is_weighted`, a missing value (code 0) takes every branch, with its share of the weight,
   unless there are more than plan.max_branches. #}
{% macro traverse(d, plan, rows, branches, carried, is_weighted=false) %}
{% set thresholds = plan.tests.values() | selectattr("node_operator") | map(attribute="value_column") | unique | list %}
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
        WHERE parent_id IN (SELECT parent_id FROM {{ branches }} GROUP BY parent_id HAVING count(*) <= {{ plan.max_branches }})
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
        {%- elif test.node_operator %}{{ tested }}
        {%- else %}CASE WHEN {{ tested }} IS NULL THEN 0 ELSE value_{{ id }}.code END
        {%- endif %} AS input_{{ id }},
    {% endfor %}
        1 AS node_id, {{ "CAST(1 AS " ~ d.double ~ ") AS weight, " if is_weighted }}root.{{ next | join(", root.") }}
    FROM {{ rows }} AS record
    CROSS JOIN (SELECT {% for column in next %}min({{ column }}) AS {{ column }}{{ ", " if not loop.last }}{% endfor %} FROM splits WHERE node_id = 1) AS root
    {% for id, test in plan.tests.items() if not test.operator and not test.node_operator %}
    LEFT JOIN (
        SELECT DISTINCT {{ test.value_column }} AS cell, code FROM {{ branches }} WHERE attribute_id = {{ id }} AND code > 0
    ) AS value_{{ id }} ON value_{{ id }}.cell = record.{{ test.cell }}
    {% endfor %}
){{ "," if plan.depths }}
{% for ids in plan.depths %}
{# Planning time grows with the square of the number of CTEs that are merged into one. #}
{{ "reached" if loop.last else "depth_" ~ loop.index }} AS {{ d.materialized ~ " " if loop.index % 32 == 0 }}(
    SELECT {% for name in carried %}above.{{ name }}, {% endfor %}{{ inputs }}
        coalesce(edge.node_id, above.node_id) AS node_id, {{ "above.weight * coalesce(edge.share, 1) AS weight, " if is_weighted }}edge.{{ next | join(", edge.") }}
    FROM depth_{{ loop.index0 }} AS above
    LEFT JOIN (SELECT * FROM edges WHERE depth = {{ loop.index }}) AS edge
        ON edge.branch_key = CAST(above.node_id AS BIGINT) * {{ plan.codes }} + CASE above.attribute_id
        {% for id in ids %}
            {% set test = plan.tests[id] %}
            WHEN {{ id }} THEN {{ comparison_code("input_" ~ id, test.node_operator, "above." ~ test.value_column) if test.node_operator else "input_" ~ id }}
        {% endfor %}
        END
){{ "," if not loop.last }}
{% endfor %}
{% endmacro %}

{% macro lacks_a_cell(plan) %}{{ plan.cells | map("first") | join(" IS NULL OR ") }} IS NULL{% endmacro %}

{# The tested cells of a table, as a subquery. #}
{% macro cells_of(d, plan, source) %}(SELECT {{ read_cells(d, plan) }} FROM {{ source }} AS source) AS cells{% endmacro %}

{# Integers add up the same in any order. Rounding makes a tie of sums that differ only by their errors. #}
{% macro weighted_sum(d, value) -%}
round(CAST(sum(CAST(floor(weight * {{ value }} * {{ 2 ** 60 }}) AS BIGINT)) AS {{ d.double }}) / {{ 2 ** 60 }} * 1e12) / 1e12
{%- endmacro %}

{# A query: C4.5's prediction for the cells of each of `rows` that meets a missing value on its way.
   Returns the cells and the outputs. A tree with scores has every class at every node. #}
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
SELECT {{ key }}, {{ d.min_by("class", "class_rank") }} AS prediction, max(probability) AS probability{{ ", max(score) AS score" if plan.has_scores }}{{ class_probabilities(plan) }}
FROM (SELECT *, row_number() OVER (PARTITION BY {{ key }} ORDER BY probability DESC, class_id) AS class_rank FROM votes) AS ranked
GROUP BY {{ key }}
{% endmacro %}

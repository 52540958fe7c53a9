{% from "trees/_cells.sql" import cell %}
-- A stored tree as integers. A row that gives `code` at node parent_id moves on to node_id. Values and
-- thresholds are read as the cells that they will meet, and of two that are then equal the first is kept.
-- Reads: tree. Takes: conversions (each a cell for `value`, the column that it goes in, and attribute ids),
-- float32_ids (the ids whose cells are 32-bit floats), by_value (the ids with a branch for each value).
-- Returns: depth, parent_id, node_id, attribute_id, code, the value or threshold (in text_value, double_value
-- or decimal_value), share (of the parent's training records), operator.
{% macro is_among(ids) %}attribute_id IN ({{ ([0] + ids) | join(", ") }}){% endmacro %}
WITH tests AS (
    SELECT depth, parent_id, node_id, attribute_id, operator,
    {% for name, type in (("text_value", d.text), ("double_value", d.double), ("decimal_value", d.decimal)) %}
        CASE{% for value, value_column, ids in conversions if value_column == name %} WHEN {{ is_among(ids) }} THEN {{ cell(d, value) }}{% endfor %} WHEN false THEN CAST(NULL AS {{ type }}) END AS {{ name }},
    {% endfor %}
        CAST(count AS {{ d.double }}) / sum(count) OVER (PARTITION BY parent_id) AS share
    FROM {{ tree }}
    WHERE depth > 0
),
rounded AS (
    SELECT depth, parent_id, node_id, attribute_id, operator, text_value, decimal_value, share,
        CASE WHEN {{ is_among(float32_ids) }} AND abs(double_value) BETWEEN 1e-37 AND 3e38
            THEN CAST(CAST(CAST(double_value AS {{ d.real }}) AS {{ d.text }}) AS {{ d.double }}) ELSE double_value
        END AS double_value
    FROM tests
),
coded AS (
    SELECT *, CAST(CASE
        WHEN operator = 'IS NULL' THEN 0
        WHEN {{ is_among(by_value) }}
            THEN dense_rank() OVER (PARTITION BY attribute_id ORDER BY text_value NULLS LAST, double_value NULLS LAST, decimal_value NULLS LAST)
        WHEN operator IN ('<=', '<', '=') THEN 1
        ELSE 2
    END AS INTEGER) AS code
    FROM rounded
)
SELECT depth, parent_id, node_id, attribute_id,
    CASE WHEN node_id = min(node_id) OVER (PARTITION BY parent_id, code) THEN code END AS code,
    text_value, double_value, decimal_value, share, operator
FROM coded

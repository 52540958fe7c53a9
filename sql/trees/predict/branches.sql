{% from "trees/_cells.sql" import cell %}
-- A stored tree as integers. A row that gives `code` at node parent_id moves on to node_id. Values and
-- thresholds are read as the cells that they will meet, and of two that are then equal the first is kept.
-- Reads: tree. Takes: readings (each a cell for `value`, the column that it goes in, and attribute ids),
-- singles (the ids whose cells are 32-bit floats), by_value (the ids with a branch for each value).
-- Returns: depth, parent_id, node_id, attribute_id, code, the value or threshold as word, number or exact,
-- and share (of the parent's training records).
{% macro is_among(ids) %}attribute_id IN ({{ ([0] + ids) | join(", ") }}){% endmacro %}
WITH tests AS (
    SELECT depth, parent_id, node_id, attribute_id, operator,
    {% for name, type in (("word", d.text), ("number", d.double), ("exact", d.decimal)) %}
        CASE{% for value, own, ids in readings if own == name %} WHEN {{ is_among(ids) }} THEN {{ cell(d, value) }}{% endfor %} WHEN false THEN CAST(NULL AS {{ type }}) END AS {{ name }},
    {% endfor %}
        CAST(count AS {{ d.double }}) / sum(count) OVER (PARTITION BY parent_id) AS share
    FROM {{ tree }}
    WHERE depth > 0
),
rounded AS (
    SELECT depth, parent_id, node_id, attribute_id, operator, word, exact, share,
        CASE WHEN {{ is_among(singles) }} AND abs(number) BETWEEN 1e-37 AND 3e38
            THEN CAST(CAST(CAST(number AS {{ d.real }}) AS {{ d.text }}) AS {{ d.double }}) ELSE number
        END AS number
    FROM tests
),
coded AS (
    SELECT *, CAST(CASE
        WHEN operator = 'IS NULL' THEN 0
        WHEN {{ is_among(by_value) }}
            THEN dense_rank() OVER (PARTITION BY attribute_id ORDER BY word NULLS LAST, number NULLS LAST, exact NULLS LAST)
        WHEN operator IN ('<=', '<', '=') THEN 1
        ELSE 2
    END AS INTEGER) AS code
    FROM rounded
)
SELECT depth, parent_id, node_id, attribute_id,
    CASE WHEN node_id = min(node_id) OVER (PARTITION BY parent_id, code) THEN code END AS code,
    word, number, exact, share
FROM coded

{% from "trees/_cells.sql" import cell %}
-- The source as a tree reads it. A record without a target has a NULL label.
-- Reads: source. Takes: target, columns.
-- Returns: label, cell_1, cell_2, ...
SELECT
    CASE WHEN {{ cell(d, target) }} IS NOT NULL THEN {{ target.name }} END AS label
{%- for column in columns %},
    {{ cell(d, column) }} AS cell_{{ loop.index }}
{%- endfor %}

FROM {{ source }}

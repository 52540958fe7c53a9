{% from "trees/_macros.sql" import decimal_as_text, number_as_text %}
-- The threshold of each numeric split, as C4.5 states it: the largest value in all the training records that
-- is no more than the midpoint between the two sides. It is looked for in two stages, by blocks of codes.
-- Reads: branches, values. Takes: is_decimal (for the attributes of type decimal, or for the others).
-- Returns: parent, threshold (as text).
{% set block = 1024 %}
{% set column = "decimal_value" if is_decimal else "double_value" %}
{% macro is_up_to_midpoint(value) -%}
{% if is_decimal %}{{ value }} - low <= high - {{ value }}{% else %}{{ value }} <= greatest(low, CASE WHEN midpoint < high THEN midpoint END){% endif %}
{%- endmacro %}
WITH splits AS (
    SELECT branch.parent, branch.attribute, below.{{ column }} AS low, above.{{ column }} AS high,
        -- In doubles, the midpoint of 0.557 and 0.565 is under 0.561. The last term covers that rounding.
        below.double_value / 2 + above.double_value / 2 + greatest(abs(below.double_value), abs(above.double_value), 1e-290) / {{ 2 ** 51 }} AS midpoint
    FROM {{ branches }} AS branch
    JOIN {{ values }} AS below ON below.attribute = branch.attribute AND below.code = {{ d.div("branch.left_rank", 2) }}
    JOIN {{ values }} AS above ON above.attribute = branch.attribute AND above.code = {{ d.div("branch.right_rank", 2) }}
    WHERE branch.code = 1 AND below.{{ column }} IS NOT NULL
),
blocks AS (
    SELECT split.parent, split.attribute, low, high, midpoint, max({{ d.div("(first.code - 1)", block) }}) AS block
    FROM splits AS split
    JOIN (SELECT * FROM {{ values }} WHERE code % {{ block }} = 1) AS first ON first.attribute = split.attribute
    WHERE {{ is_up_to_midpoint("first." ~ column) }}
    GROUP BY split.parent, split.attribute, low, high, midpoint
)
SELECT blocks.parent, {{ (decimal_as_text if is_decimal else number_as_text)(d, "max(inside." ~ column ~ ")") }} AS threshold
FROM {{ values }} AS inside
JOIN blocks ON blocks.attribute = inside.attribute AND blocks.block = {{ d.div("(inside.code - 1)", block) }}
WHERE {{ is_up_to_midpoint("inside." ~ column) }}
GROUP BY blocks.parent

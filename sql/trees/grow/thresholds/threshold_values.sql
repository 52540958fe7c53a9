{% from "trees/_macros.sql" import decimal_as_text, number_as_text %}
-- The threshold of each numeric split, as C4.5 states it: the largest value in all the training records that
-- is no more than the midpoint between the two sides. It is looked for in two stages, by blocks of ranks.
-- Reads: nodes, sorted_values. Takes: is_decimal, block_size.
-- Returns: parent, threshold (as text).
{% macro is_up_to_midpoint(value) -%}
{% if is_decimal %}{{ value }} - low <= high - {{ value }}{% else %}
{# In doubles, the midpoint of 0.557 and 0.565 is under 0.561. The last term covers that rounding. #}
{% set midpoint = "low / 2 + high / 2 + greatest(abs(low), abs(high), 1e-290) / " ~ 2 ** 51 %}
{{ value }} <= greatest(low, CASE WHEN {{ midpoint }} < high THEN {{ midpoint }} END){% endif %}
{%- endmacro %}
WITH splits AS (
    SELECT parent, attribute, min(cell) AS low, max(cell) AS high
    FROM (
        SELECT parent, side.attribute, {{ d.element_at("cells", "nth % " ~ block_size ~ " + 1") }} AS cell
        FROM {{ sorted_values }} AS sorted_values
        JOIN (
            SELECT parent, attribute, {{ d.div("CASE code WHEN 1 THEN left_rank ELSE right_rank END", 2) }} - 1 AS nth FROM {{ nodes }}
        ) AS side ON side.attribute = sorted_values.attribute AND {{ d.div("nth", block_size) }} = block
    ) AS sides
    GROUP BY parent, attribute
),
blocks AS (
    SELECT parent, attribute, low, high, max(block) AS block
    FROM splits
    JOIN (SELECT attribute, block, {{ d.element("cells", 1) }} AS cell FROM {{ sorted_values }} AS sorted_values) AS firsts USING (attribute)
    WHERE {{ is_up_to_midpoint("cell") }}
    GROUP BY parent, attribute, low, high
)
SELECT parent, {{ (decimal_as_text if is_decimal else number_as_text)(d, "max(cell)") }} AS threshold
FROM (
    SELECT parent, low, high, {{ d.unnest("cells") }} AS cell FROM {{ sorted_values }} AS sorted_values JOIN blocks USING (attribute, block)
) AS inside
WHERE {{ is_up_to_midpoint("cell") }}
GROUP BY parent

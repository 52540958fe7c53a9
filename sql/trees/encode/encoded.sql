{% from "trees/_macros.sql" import comparison_code %}
-- The labelled records as integers, all at the root. Attributes with few values share a column, as the
-- digits of one number, so that they are counted together.
-- Reads: records (coded), classes. Takes: packs (of digits), numbers (ids), is_weighted, unit (a record's weight).
-- Returns: node, class, weight (if is_weighted), pack_0, pack_1, ..., and number_ID (a value_rank).
SELECT 1 AS node, classes.class
{%- if is_weighted %}, CAST({{ unit }} AS BIGINT) AS weight{% endif %}
{%- for pack in packs %},
    CAST(
    {%- for digit in pack %}
        {{- " + " if not loop.first }}{{ digit.stride }} * (
        {%- if digit.operator %}{{ comparison_code("cell_" ~ digit.cell, digit.operator, "cell_" ~ digit.other_cell) }}
        {%- else %}code_{{ digit.id }}{% endif %} - {{ digit.lowest }})
    {%- endfor %} AS INTEGER) AS pack_{{ loop.index0 }}
{%- endfor %}
{%- for id in numbers %},
    code_{{ id }} AS number_{{ id }}
{%- endfor %}

FROM {{ records }} AS record
JOIN {{ classes }} AS classes ON classes.label = record.label

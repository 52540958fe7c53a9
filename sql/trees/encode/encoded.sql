{% from "trees/_macros.sql" import by_class, comparison_code %}
-- The labelled records as integers, all at the root. Attributes with few values share a column, as the
-- digits of one number, so that they are counted together.
-- Reads: records (coded), classes. Takes: packs (of digits), numbers (ids), unit (a record's weight),
-- class_units (the same by class; optional).
-- Returns: node, class, weight (if unit > 1), pack_0, pack_1, ..., and number_ID (a value_rank).
SELECT 1 AS node, classes.class
{%- if unit > 1 %}, CAST({{ by_class(d, class_units, "classes.class") if class_units else unit }} AS BIGINT) AS weight{% endif %}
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

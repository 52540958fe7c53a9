{% from "trees/_words.sql" import outcome %}
-- The labelled records as integers, all at the root. Attributes with few values share a column, as the
-- digits of one number, so that they are counted together.
-- Reads: records, classes, values. Takes: columns, packs (of digits), numbers (ids), unit (optional weight).
-- Returns: node, class, weight (with unit), pack_0, pack_1, ..., and number_ID (see _sweep.sql).
SELECT 1 AS node, classes.class
{%- if unit %}, CAST({{ unit }} AS BIGINT) AS weight{% endif %}
{%- for pack in packs %},
    CAST(
    {%- for digit in pack %}
        {{- " + " if not loop.first }}{{ digit.stride }} * (
        {%- if digit.operator %}{{ outcome("cell_" ~ digit.cell, digit.operator, "cell_" ~ digit.other_cell) }}
        {%- else %}coalesce(value_{{ digit.id }}.code, 0){% endif %} - {{ digit.lowest }})
    {%- endfor %} AS INTEGER) AS pack_{{ loop.index0 }}
{%- endfor %}
{%- for id in numbers %},
    2 * value_{{ id }}.code + CAST(value_{{ id }}.is_shared AS INTEGER) AS number_{{ id }}
{%- endfor %}

FROM {{ records }} AS record
JOIN {{ classes }} AS classes ON classes.label = record.label
{% for id, is_number, has_null in columns %}
{{ "LEFT " if has_null }}JOIN (
    SELECT {{ "number" if is_number else "word" }} AS cell, code, is_shared FROM {{ values }} WHERE attribute = {{ id }}
) AS value_{{ id }} ON value_{{ id }}.cell = record.cell_{{ id }}
{% endfor %}

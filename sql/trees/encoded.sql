{% from "trees/_words.sql" import outcome %}
-- The labelled records as integers, all at the root. Attributes with few values share a column, as the
-- digits of one number, so that they are counted together.
-- Reads: records, classes, values. Takes: packs (of digits), numbers (id and cell), unit (optional weight).
-- Returns: node, class, weight (with unit), pack_0, pack_1, ..., and number_ID for each of numbers.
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
{%- for id, cell in numbers %},
    cell_{{ cell }} AS number_{{ id }}
{%- endfor %}

FROM {{ records }} AS record
JOIN {{ classes }} AS classes ON classes.label = record.label
{% for pack in packs %}
{% for digit in pack if not digit.operator %}
{{ "LEFT " if digit.lowest == 0 }}JOIN (
    SELECT {{ "number" if digit.is_number else "word" }} AS cell, code FROM {{ values }} WHERE attribute = {{ digit.id }}
) AS value_{{ digit.id }} ON value_{{ digit.id }}.cell = record.cell_{{ digit.cell }}
{% endfor %}
{% endfor %}

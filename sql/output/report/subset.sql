{% from "output/_macros.sql" import keys %}
-- The rules that a page holds: the best, and then the shortest of the rest. The best alone would be many
-- variations on a few products. Segments take turns.
-- Reads: table. Takes: columns, order, by_segment, best, shortest (how many of each).
-- Returns: those columns.
{% set listed = columns | join(", ") %}
{% set by_size = d.cardinality("antecedent") ~ " + " ~ d.cardinality("consequent") ~ ", " ~ keys(d, order) %}
{% macro leading(rows, ranking, count) %}
    SELECT {{ listed }}
    {% if by_segment %}
    FROM (SELECT *, row_number() OVER (PARTITION BY segment ORDER BY {{ ranking }}) AS turn FROM {{ rows }} AS source) AS source
    WHERE turn <= {{ count }}
    {% else %}
    FROM {{ rows }} AS source
    {% endif %}
    ORDER BY {{ "turn, " if by_segment }}{{ ranking }}
    LIMIT {{ count }}
{% endmacro %}
WITH best AS (
{{ leading(table, keys(d, order), best) }}
),
short AS (
{{ leading(table, by_size, best + shortest) }}
),
others AS (
{{ leading("(SELECT * FROM short EXCEPT SELECT * FROM best)", by_size, shortest) }}
)
SELECT *
FROM (SELECT * FROM best UNION ALL SELECT * FROM others) AS source
ORDER BY {{ keys(d, order) }}

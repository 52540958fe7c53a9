{% from "association/measures/_macros.sql" import measure %}
-- NAME_shortlist.
-- Reads: chosen, itemsets. Takes: columns, by, limit.
-- Returns: those columns.
WITH listed AS (
    SELECT *, CAST(row_number() OVER (PARTITION BY root ORDER BY {{ measure(d, by) }} DESC, position) AS INTEGER) AS rank
    FROM (SELECT *, row_number() OVER (PARTITION BY root ORDER BY position) AS nth FROM {{ chosen }}) AS chosen
    WHERE nth <= {{ limit }}
)
SELECT {% for name in columns %}{{ measure(d, name) }} AS {{ name }}{{ ", " if not loop.last }}{% endfor %}

FROM listed
JOIN (
    SELECT id{% for name in ("segment", "items", "labels") if name in columns %}, {{ name }}{% endfor %} FROM {{ itemsets }}
) AS itemset ON itemset.id = listed.id

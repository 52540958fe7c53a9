-- The values of some numeric columns of one type, each with its value_rank as in trees/grow/thresholds/_macros.sql.
-- Reads: records. Takes: attributes (ids).
-- Returns: attribute, cell, value_rank. A NULL, if there is one, has neither.
{% for id in attributes %}
SELECT CAST({{ id }} AS SMALLINT) AS attribute, cell,
    CAST(CASE WHEN cell IS NOT NULL THEN 2 * row_number() OVER (ORDER BY cell NULLS LAST) + least(records - 1, 1) END AS INTEGER) AS value_rank
FROM (SELECT cell_{{ id }} AS cell, count(*) AS records FROM {{ records }} WHERE label IS NOT NULL GROUP BY 1) AS cells{{ " UNION ALL" if not loop.last }}
{% endfor %}

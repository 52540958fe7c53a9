{% from "sources/_times.sql" import is_between %}
-- The rows that have a time, of the baskets that begin in the window. A row without a key stands alone.
-- Reads: rows (association/baskets/window/timed). Takes: keys (none if each row stands alone), segment (a further
-- key, which may be NULL; optional), start, end.
-- Returns: the columns of rows.
{% set whole_key = (keys + [segment]) | select | join(", ") %}
SELECT entry.*
FROM {{ rows }} AS entry
{% if keys %}
LEFT JOIN (SELECT {{ whole_key }}, min(row_time) AS basket_time FROM {{ rows }} GROUP BY {{ whole_key }}) AS basket
    ON {% for key in keys %}basket.{{ key }} = entry.{{ key }}{{ " AND " if not loop.last }}{% endfor %}

    {{ "AND " ~ d.not_distinct("basket." ~ segment, "entry." ~ segment) if segment }}
{% endif %}
WHERE row_time IS NOT NULL AND {{ is_between(d, "coalesce(basket_time, row_time)" if keys else "row_time", start, end) }}

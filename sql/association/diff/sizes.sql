{% from "association/_macros.sql" import segment_key %}
-- How many baskets each period has, and how many an itemset needed, in each segment that was mined.
-- Reads: periods (each with its segments, if any). Takes: their baskets and min_count.
-- Returns: period (1 before, 2 after), segment_key, baskets, min_count.
{% for period in periods %}
SELECT {{ loop.index }} AS period, {{ segment_key(d, period.segments) }} AS segment_key,
    {% if period.segments %}
    CAST(baskets AS BIGINT) AS baskets, CAST(min_count AS BIGINT) AS min_count
FROM {{ period.segments }}
WHERE is_mined
    {% else %}
    CAST({{ period.baskets }} AS BIGINT) AS baskets, CAST({{ period.min_count }} AS BIGINT) AS min_count
    {% endif %}
{{ "UNION ALL" if not loop.last }}
{% endfor %}

-- How many rows there are.
-- Reads: table. Takes: by_segment (optional).
-- Returns: count; or segment, count.
{% if by_segment | default(false) %}
SELECT segment, count(*) FROM {{ table }} AS source GROUP BY segment
{% else %}
SELECT count(*) FROM {{ table }} AS source
{% endif %}

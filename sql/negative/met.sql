{% from "conditional/_words.sql" import pairs %}
-- How many baskets hold each candidate pair.
-- Reads: lists, candidates. Takes: width (the number of items), is_small.
-- Returns: id (the candidate's number), count; no row for a pair that never meets.
{% set scope = {"first_id": 1, "last_low": none, "least": none, "most": none, "is_small": is_small} %}
{% set key = "INTEGER" if width * (width + 1) < 2 ** 31 else "BIGINT" %}
{{ pairs(d, lists, scope, width, "(SELECT last_item AS low FROM " ~ candidates ~ ") AS lows") }}
SELECT candidate.number AS id, count(*) AS count
FROM pairs
JOIN (
    SELECT number, CAST((CAST(last_item AS BIGINT) - 1) * {{ width }} + other_item AS {{ key }}) AS pair FROM {{ candidates }}
) AS candidate ON candidate.pair = CAST(base + high AS {{ key }})
GROUP BY candidate.number

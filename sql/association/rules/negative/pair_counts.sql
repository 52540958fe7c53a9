{% from "association/itemsets/pairs/_macros.sql" import pairs %}
-- How many baskets hold each candidate pair, where all pairs are too many to count.
-- Reads: lists, candidates. Takes: width (the number of items), is_small.
-- Returns: parent, sibling, count; no row for a pair that never meets.
{% set scope = {"first_id": 1, "last_low": none, "max_id": none, "is_small": is_small} %}
{{ pairs(d, lists, scope, width, "(SELECT last_item AS low FROM " ~ candidates ~ ") AS lows") }}
SELECT candidate.last_item AS parent, candidate.other_item AS sibling, count(*) AS count
FROM pairs
JOIN (
    SELECT last_item, other_item, (CAST(last_item AS BIGINT) - 1) * {{ width }} - last_item + other_item AS pair FROM {{ candidates }}
) AS candidate ON candidate.pair = base + high
GROUP BY candidate.last_item, candidate.other_item

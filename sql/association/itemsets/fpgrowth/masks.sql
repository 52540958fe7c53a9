-- The baskets of each candidate's parent, cut down to the bits that its candidates test. Equal rows merge.
-- Reads: masks (of the prefixes one item shorter), candidates.
-- Returns: prefix, mask, weight.
SELECT child.id AS prefix, (basket.mask & child.allowed) AS mask, CAST(sum(basket.weight) AS BIGINT) AS weight
FROM (
{% for table in masks %}
    SELECT prefix, mask, weight FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS basket
JOIN (
    SELECT prefix, parent AS id, parent_flag AS flag, bit_or(flag) AS allowed
    FROM {{ candidates }} AS candidates
    GROUP BY prefix, parent, parent_flag
) AS child ON child.prefix = basket.prefix
WHERE (basket.mask & child.flag) <> 0 AND (basket.mask & child.allowed) <> 0
GROUP BY 1, 2

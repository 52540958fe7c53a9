-- How many baskets would hold each itemset if its items were independent, given each basket's size.
-- Within a size they compete for its places, which the last factors allow for (after Hajek, 1964).
-- Reads: members, chances. Takes: largest (size of an itemset).
-- Returns: id, expected.
WITH members AS {{ d.materialized }} (SELECT * FROM {{ members }} AS members),
bands AS (
    SELECT members.id, count(*) AS size, min(chance.baskets) AS baskets, min(chance.largest) AS largest,
        sum(ln(chance.share)) AS log_share,
        (power(sum(1 - chance.share), 2) - sum((1 - chance.share) * (1 - chance.share)))
            / greatest(count(*) * (count(*) - 1), 1) / greatest(min(chance.freedom), 1e-9) AS crowding
    FROM members
    JOIN {{ chances }} AS chance ON chance.id = members.item
    GROUP BY members.id, chance.band
)
SELECT bands.id, sum(
    baskets * exp(greatest(log_share, -600))
{% for others in range(1, largest) %}
    * CASE WHEN bands.size > {{ others }} THEN greatest(1 - {{ others }} * crowding, CAST(1 AS {{ d.double }}) / bands.size) ELSE 1 END
{% endfor %}
) AS expected
FROM bands
JOIN (SELECT id, count(*) AS size FROM members GROUP BY id) AS itemset ON itemset.id = bands.id
WHERE bands.size = itemset.size AND bands.largest >= itemset.size
GROUP BY bands.id

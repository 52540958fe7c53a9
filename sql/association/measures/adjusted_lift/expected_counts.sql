-- How many baskets would hold each itemset if its items were independent, given each basket's size.
-- Within a size they compete for its places, which the last factors allow for.
-- Reads: set_items, band_supports. Takes: largest (size of an itemset).
-- Returns: id, expected.
WITH set_items AS {{ d.materialized }} (SELECT * FROM {{ set_items }} AS set_items),
bands AS (
    SELECT set_items.id, count(*) AS size, min(item_band.baskets) AS baskets, min(item_band.largest) AS largest,
        sum(item_band.log_share) AS log_share,
        (power(sum(1 - item_band.share), 2) - sum((1 - item_band.share) * (1 - item_band.share)))
            / greatest(count(*) * (count(*) - 1), 1) / greatest(min(item_band.freedom), 1e-9) AS crowding
    FROM set_items
    JOIN (SELECT *, ln(share) AS log_share FROM {{ band_supports }}) AS item_band ON item_band.id = set_items.item
    GROUP BY set_items.id, item_band.band
)
SELECT bands.id, sum(
    baskets * exp(greatest(log_share, -600))
{% for others in range(1, largest) %}
    * CASE WHEN bands.size > {{ others }} THEN greatest(1 - {{ others }} * crowding, CAST(1 AS {{ d.double }}) / bands.size) ELSE 1 END
{% endfor %}
) AS expected
FROM bands
JOIN (SELECT id, count(*) AS size FROM set_items GROUP BY id) AS itemset ON itemset.id = bands.id
WHERE bands.size = itemset.size AND bands.largest >= itemset.size
GROUP BY bands.id

-- How often each item is in the baskets of each size. Sizes above 8 go in bands, four to a doubling.
-- Reads: lists (association/measures/adjusted_lift/sized_lists), everything (the items in them), items (those
-- mined), taxonomy (optional).
-- Returns: id, band, share, and of the band: baskets, largest (size), freedom (the variance that its sizes
-- would have if items were independent).
WITH banded AS (
    SELECT root, ids, size,
        CAST(CASE WHEN size <= 8 THEN size ELSE 9 + floor(4 * {{ d.log2("((size - 0.5) / 8)") }}) END AS INTEGER) AS band
    FROM {{ lists }}
),
bands AS (
    SELECT root, band, count(*) AS baskets, max(size) AS largest FROM banded GROUP BY root, band
),
shares AS (
    SELECT known.root, known.item, bands.band, bands.baskets, bands.largest,
        CAST(held.count AS {{ d.double }}) / bands.baskets AS share
    FROM (
        SELECT id, band, count(*) AS count FROM (SELECT band, {{ d.unnest("ids") }} AS id FROM banded) AS entries GROUP BY id, band
    ) AS held
    JOIN {{ everything }} AS known ON known.id = held.id
    JOIN bands ON bands.root = known.root AND bands.band = held.band
),
freedoms AS (
    SELECT root, band, sum(share * (1 - share)) AS freedom
    FROM shares
    {{ "WHERE item IN (SELECT CAST(item AS " ~ d.text ~ ") FROM " ~ taxonomy ~ ")" if taxonomy }}
    GROUP BY root, band
)
SELECT items.id, shares.band, shares.share, shares.baskets, shares.largest, freedoms.freedom
FROM shares
JOIN {{ items }} AS items ON items.root = shares.root AND items.item = shares.item
JOIN freedoms ON freedoms.root = shares.root AND freedoms.band = shares.band

-- Each basket's wanted items, without repeats.
-- Reads: baskets, periods.
-- Returns: stratum, ids.
SELECT stratum, {{ d.finish_set("ids") }} AS ids
FROM (
    SELECT periods.stratum, {{ d.array_filter("ids", "id", "id > 0") }} AS ids
    FROM {{ baskets }} AS basket
    JOIN {{ periods }} AS periods ON periods.period = basket.period AND periods.segment_key = basket.segment_key
    {{ d.optimization_fence }}
) AS narrowed
WHERE {{ d.cardinality("ids") }} > 0

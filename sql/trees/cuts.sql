{% from "trees/_sweep.sql" import cells, class_weights, bucket, swept %}
-- The best threshold of each series, by gain. Of equal ones the lowest wins.
-- Reads: series, buckets, and for coarse buckets: doubtful, records. Takes: numbers (ids), classes, is_weighted.
-- Returns: node, attribute, low and high (the cells on either side), known (the weight that has a value),
-- below (the part of it up to low), and as weights times bits: after, gain.
WITH grouped AS (
    SELECT series, low, top{% for class in range(classes) %}, weight_{{ class }}{% endfor %}

    FROM {{ buckets }} AS buckets
{% if doubtful %}
    WHERE NOT EXISTS (SELECT 1 FROM {{ doubtful }} AS doubt WHERE doubt.series = buckets.series AND doubt.bucket = buckets.bucket)
    UNION ALL
    SELECT cells.series, cell, cell, {{ class_weights(classes, "weight") }}
    FROM {{ cells(records, numbers, is_weighted) }}
    JOIN (
        SELECT series, first_cell, width FROM {{ series }} WHERE series IN (SELECT series FROM {{ doubtful }})
    ) AS totals ON totals.series = cells.series
    JOIN {{ doubtful }} AS doubt ON doubt.series = cells.series AND doubt.bucket = {{ bucket(d) }}
    GROUP BY cells.series, cell
{% endif %}
),
swept AS (
    {{ swept(d, "grouped", series, classes) }}
),
best AS (
    SELECT series, max(known) AS known, max(before - price) AS available
    {%- for column in ("top", "high", "below", "after") %},
        {{ d.min_by(column, "badness") }} AS {{ column }}
    {%- endfor %}

    FROM (
        SELECT *, CAST(round(after / known * {{ 2 ** 28 }}) AS BIGINT) * {{ 2 ** 31 }} + top AS badness FROM swept WHERE is_allowed
    ) AS ranked
    GROUP BY series
)
SELECT CAST({{ d.div("series", numbers | max + 1) }} AS INTEGER) AS node, CAST(series % {{ numbers | max + 1 }} AS INTEGER) AS attribute,
    CAST(top AS INTEGER) AS low, CAST(high AS INTEGER) AS high, known, below, after, available - after AS gain
FROM best

{% from "association/_macros.sql" import segment_key %}
{% from "association/baskets/_macros.sql" import has_key, key %}
-- Each basket with the period of its earliest row. Any item that is not wanted is -1.
-- Reads: entries. Takes: every (day, week, month or quarter), is_segmented, partition and partitions.
-- Returns: segment_key, period, ids.
{% set keys = entries["keys"] %}
SELECT {{ segment_key(d, is_segmented) }} AS segment_key, CAST(date_trunc({{ every }}, min(entry.time)) AS DATE) AS period,
    {{ d.collect_set("coalesce(items.id, -1)") }} AS ids
FROM {{ entries.rows }} AS entry
LEFT JOIN {{ entries.ids }} AS items ON items.item = entry.item
WHERE {{ has_key(keys) }}{{ " AND " ~ d.hash(key(keys)) ~ " % " ~ partitions ~ " = " ~ partition if partitions > 1 }}
GROUP BY {{ key(keys) }}{{ ", segment" if is_segmented }}

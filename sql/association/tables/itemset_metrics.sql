{% from "association/measures/_formulas.sql" import support %}
-- NAME_itemset_metrics.
-- Reads: itemsets, subsets, absent_counts (a table per position) with the first_ids of the levels after.
-- Takes: names (the columns that say which itemset it is), unsearched_size (the size whose supersets were
-- not looked for; optional), is_narrowed (some supersets of any size were not).
-- Returns: names, size, count, support, all_confidence, collective_strength, is_closed, is_maximal.
WITH absent AS (
{% for table, next_first_id in absent_counts %}
    SELECT id, baskets FROM {{ table }} WHERE id < {{ next_first_id }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
),
supersets AS (
    SELECT subset AS id, max(count) AS largest_count FROM {{ subsets }} GROUP BY subset
),
measured AS (
    SELECT itemset.*, supersets.largest_count,
        CAST(itemset.baskets - itemset.count - absent.baskets AS {{ d.double }}) / itemset.baskets AS violations,
        itemset.expected_all + itemset.expected_none AS expected_agreement
    FROM {{ itemsets }} AS itemset
    JOIN absent ON absent.id = itemset.id
    LEFT JOIN supersets ON supersets.id = itemset.id
)
{% set searched = "false" if is_narrowed else "size < " ~ unsearched_size if unsearched_size else "true" %}
SELECT
    {{ names | join(", ") }}, size, count,
    {{ support(d) }} AS support,
    CAST(count AS {{ d.double }}) / largest_item_count AS all_confidence,
    CASE
        WHEN size = 1 OR count = baskets THEN NULL
        WHEN violations = 0 THEN {{ d.infinity }}
        ELSE (1 - violations) / expected_agreement * (1 - expected_agreement) / violations
    END AS collective_strength,
    CASE WHEN largest_count = count THEN false WHEN {{ searched }} THEN true END AS is_closed,
    CASE WHEN largest_count IS NOT NULL THEN false WHEN {{ searched }} THEN true END AS is_maximal
FROM measured

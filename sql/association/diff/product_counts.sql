{% from "association/_macros.sql" import segment_key %}
-- Each item that is frequent in either period, with all that can be known of it in both.
-- Reads: periods (each with its itemsets), sizes. Takes: their is_complete and unknown_items, is_segmented,
-- is_labelled.
-- Returns: id, segment_key, item (as text), label (if any), and with _1 and _2: baskets, count (NULL if unknown),
-- max_count (the count, or else a bound on it, or else NULL).
SELECT {{ d.unique_id }} AS id, product.segment_key, item{{ ", label" if is_labelled }}
{% for period in periods %}
    {% set n = loop.index %}
    , size_{{ n }}.baskets AS baskets_{{ n }}, count_{{ n }}
    , coalesce(count_{{ n }}, CASE
        WHEN {{ "true" if period.is_complete else "false" }}{{ " AND item NOT IN (" ~ period.unknown_items | join(", ") ~ ")" if period.unknown_items }}
        THEN least(size_{{ n }}.min_count - 1, size_{{ n }}.baskets)
    END) AS max_count_{{ n }}
{% endfor %}
FROM (
    SELECT segment_key, item{{ ", coalesce(max(CASE WHEN period = 2 THEN label END), max(label)) AS label" if is_labelled }},
        max(CASE WHEN period = 1 THEN count END) AS count_1, max(CASE WHEN period = 2 THEN count END) AS count_2
    FROM (
{% for period in periods %}
        SELECT {{ loop.index }} AS period, {{ segment_key(d, is_segmented) }} AS segment_key, CAST(count AS BIGINT) AS count,
            CAST({{ d.element("items", 1) }} AS {{ d.text }}) AS item{{ ", " ~ d.element("labels", 1) ~ " AS label" if is_labelled }}
        FROM {{ period.itemsets }}
        WHERE size = 1{{ " UNION ALL" if not loop.last }}
{% endfor %}
    ) AS frequent
    GROUP BY segment_key, item
) AS product
{% for n in (1, 2) %}
JOIN {{ sizes }} AS size_{{ n }} ON size_{{ n }}.period = {{ n }} AND size_{{ n }}.segment_key = product.segment_key
{% endfor %}

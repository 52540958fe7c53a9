{% from "trees/grow/_macros.sql" import node_attribute %}
-- The range of each numeric attribute in each open node, cut into about as many buckets as each has records.
-- Their width is a power of two, since shifting is much faster than dividing.
-- Reads: records, nodes. Takes: numbers (ids), repeating (those with a value that several records have).
-- Returns: node_attribute, node, attribute, width_bits (a bucket spans 2 to this power ranks), bucket_offset,
-- first_bucket, buckets (how many), distinct_values.
WITH ranges AS (
{% for id in numbers %}
    SELECT node, {{ id }} AS attribute, min(number_{{ id }}) AS min_rank, max(number_{{ id }}) AS max_rank,
    {% if id in repeating %}
        sum(records) AS records, sum(distinct_values) AS distinct_values
    FROM (
        -- Grouping by value is costly, and only the values that several records have need it.
        SELECT node, number_{{ id }}, count(*) AS records, 1 AS distinct_values FROM {{ records }} WHERE (number_{{ id }} & 1) = 1 GROUP BY node, number_{{ id }}
        UNION ALL
        SELECT node, number_{{ id }}, 1, 1 FROM {{ records }} WHERE (number_{{ id }} & 1) = 0
    ) AS by_value
    {% else %}
        count(number_{{ id }}) AS records, count(number_{{ id }}) AS distinct_values
    FROM {{ records }}
    {% endif %}
    GROUP BY node{{ " UNION ALL" if not loop.last }}
{% endfor %}
),
searches AS (
    SELECT {{ node_attribute("attribute", numbers | max + 1) }} AS node_attribute, node, attribute, min_rank, max_rank,
        CAST(greatest(round({{ d.log2("((max_rank - min_rank) / sqrt(records))") }}), 0) AS INTEGER) AS width_bits,
        CAST(distinct_values AS BIGINT) AS distinct_values
    FROM ranges
    JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node USING (node)
    WHERE min_rank < max_rank
),
numbered AS (
    SELECT *, CAST(sum(buckets) OVER (ORDER BY node_attribute ROWS UNBOUNDED PRECEDING) - buckets AS INTEGER) AS first_bucket
    FROM (SELECT *, (max_rank >> width_bits) - (min_rank >> width_bits) + 1 AS buckets FROM searches) AS counted
)
SELECT node_attribute, node, attribute, width_bits, first_bucket - (min_rank >> width_bits) AS bucket_offset, first_bucket, buckets, distinct_values
FROM numbered

{% from "trees/_macros.sql" import listed %}
-- NAME_deciles: the test rows in tenths, from the highest scores down. Where a boundary falls among rows with
-- one score, each side gets its share of their positives, so that no order among them is needed.
-- Reads: scored.
-- Returns: decile, count, score, rate, lift.
WITH ranked AS (
    SELECT score, positives, positives + negatives AS tied,
        CAST(sum(positives + negatives) OVER (ORDER BY score DESC ROWS UNBOUNDED PRECEDING) AS BIGINT) AS last_row,
        CAST(sum(positives + negatives) OVER () AS BIGINT) AS all_rows, CAST(sum(positives) OVER () AS BIGINT) AS all_positives
    FROM {{ scored }} AS scored
),
parts AS (
    SELECT decile, score, CAST(positives AS {{ d.double }}) / tied AS rate, CAST(all_positives AS {{ d.double }}) / all_rows AS base_rate,
        least(last_row, {{ d.div("(all_rows * decile + 9)", 10) }}) - greatest(last_row - tied, {{ d.div("(all_rows * (decile - 1) + 9)", 10) }}) AS count
    FROM ranked
    CROSS JOIN {{ listed(range(1, 11), "deciles", "decile") }}
),
means AS (
    -- Rounded, since a sum of doubles depends on its order.
    SELECT decile, CAST(sum(count) AS BIGINT) AS count, max(base_rate) AS base_rate
    {%- for column in ("score", "rate") %}, round(sum({{ column }} * count) / sum(count) * 1e12) / 1e12 AS {{ column }}{% endfor %}

    FROM parts
    WHERE count > 0
    GROUP BY decile
)
SELECT decile, count, score, rate, rate / nullif(base_rate, 0) AS lift FROM means

{% from "association/measures/statistics/_macros.sql" import cells, margins %}
-- Fisher's exact test, one-sided: the chance that two sides with these counts meet this often or more.
-- The tail away from the mean is summed, term by term, until the terms are under 1e-15 of its first.
-- Reads: tables (count, antecedent_count, consequent_count, baskets; repeats cost nothing).
-- Returns: each different row of those four, and log_p (the natural logarithm, which cannot underflow).
{% set key = "count, antecedent_count, consequent_count, baskets" %}
{% set unit = "CAST(" ~ 2 ** 44 ~ " AS " ~ d.double ~ ")" %}
WITH different AS {{ d.materialized }} (
    SELECT DISTINCT CAST(count AS BIGINT) AS count, CAST(antecedent_count AS BIGINT) AS antecedent_count,
        CAST(consequent_count AS BIGINT) AS consequent_count, CAST(baskets AS BIGINT) AS baskets
    FROM {{ tables }} AS given
),
sided AS (
    SELECT *, CAST(antecedent_count AS {{ d.double }}) * consequent_count / baskets AS mean,
        count * baskets > antecedent_count * consequent_count AS is_upper,
        baskets - antecedent_count - consequent_count + count AS neither
    FROM different
),
tails AS (
    SELECT {{ key }}, is_upper,
        CASE WHEN is_upper THEN count ELSE greatest(count - 1, count - neither, 0) END AS start,
        CASE WHEN is_upper THEN least(antecedent_count, consequent_count) - count ELSE least(count, neither) - 1 END AS room,
        -- Two bounds on how many terms matter: by the variance (Bernstein), and by the first ratio of terms.
        30 + 9 * sqrt(mean * (baskets - antecedent_count) / baskets * (baskets - consequent_count) / greatest(baskets - 1, 1)) AS spread,
        CASE
            WHEN is_upper THEN CAST((count + 1) * (neither + 1) AS {{ d.double }}) / greatest((antecedent_count - count) * (consequent_count - count), 1)
            ELSE CAST((antecedent_count - count + 1) * (consequent_count - count + 1) AS {{ d.double }}) / greatest(count * neither, 1)
        END AS decay
    FROM sided
),
terms AS (
    SELECT {{ key }}, is_upper, start, room, {{ cells(d, "start") }} AS first_cells,
        {{ d.unnest(d.generate_series("CAST(greatest(least(room, spread, 2 + 40 / greatest(ln(decay), 1e-6)), 0) AS INTEGER)")) }} AS step
    FROM tails
),
sums AS (
    -- Summed as integers, so that the order of the terms cannot change a value.
    SELECT {{ key }}, is_upper, min(room) AS room, min(first_cells) AS first_cells,
        sum(CAST({{ unit }} * exp(greatest(first_cells - {{ cells(d, "term") }}, -50)) AS BIGINT)) AS total
    FROM (SELECT *, CASE WHEN is_upper THEN start + step ELSE start - step END AS term FROM terms {{ d.optimization_fence }}) AS terms
    GROUP BY {{ key }}, is_upper
),
logged AS (
    SELECT {{ key }}, is_upper, room,
        {{ margins(d) }} - first_cells + ln(CAST(total AS {{ d.double }}) / {{ unit }}) AS log_tail
    FROM sums
)
SELECT {{ key }},
    CASE WHEN is_upper THEN least(log_tail, 0) WHEN room < 0 THEN 0 ELSE ln(1 - exp(greatest(log_tail, -50))) END AS log_p
FROM logged

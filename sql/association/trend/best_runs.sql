-- For each rule with any sign of change, the run of periods that differs the most from the others. One that ends
-- early claims two changes instead of one, and so must have a p-value that is e^5 times as small.
-- Reads: tested (association/measures/statistics/affinity_change). Takes: log_cutoff.
-- Returns: rule, first_period, last_period, rose, lift_during, lift_otherwise, log_p, is_significant,
-- strength (log_p as an integer, whose order is the same on each engine).
SELECT rule, first_period, last_period, rose, count_2 / expected_2 AS lift_during, count_1 / expected_1 AS lift_otherwise,
    log_p, is_significant, strength
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY rule
        ORDER BY is_significant DESC, strength - CASE WHEN last_period IS NULL THEN 0 ELSE 50000 END DESC, first_period DESC, last_period NULLS FIRST
    ) AS standing
    FROM (
        SELECT rule, first_period, last_period, rose, count_1, count_2, expected_1, expected_2, log_p,
            log_p <= {{ log_cutoff }} AS is_significant, CAST(round(-10000 * log_p) AS BIGINT) AS strength
        FROM {{ tested }} AS tested
        WHERE log_p <= greatest({{ log_cutoff }}, ln(0.01))
    ) AS signs
) AS ranked
WHERE standing = 1

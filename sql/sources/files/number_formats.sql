{% from "sources/files/_macros.sql" import bare_number, is_missing_marker, is_number, unit, value_counts %}
-- How a text column reads as numbers with a decimal point, and with a decimal comma. DuckDB only.
-- Reads: cells. Takes: column.
-- Returns: one row of counts, flags and examples; a cell such as NA is missing, and any other word invalid.
WITH bare AS (
    SELECT cell, frequency, {{ is_missing_marker("cell") }} AS is_missing_marker, {{ bare_number("cell") }} AS bare
    FROM ({{ value_counts(cells, column) }})
    {{ d.optimization_fence }}
),
classified AS MATERIALIZED (
    SELECT *,
        {{ is_number("bare", ".", ",") }} AS by_point,
        {{ is_number("bare", ",", ".") }} AS by_comma
    FROM bare
    WHERE NOT is_missing_marker
)
SELECT
    coalesce(sum(frequency), 0) AS rows,
    coalesce(sum(frequency) FILTER (by_point OR by_comma), 0) AS numbers,
    count(*) FILTER (by_point OR by_comma) AS distinct_numbers,
    NOT bool_or(regexp_matches(bare, '[.eE]')) AS is_whole_by_point,
    NOT bool_or(regexp_matches(bare, '[,eE]')) AS is_whole_by_comma,
    bool_or(regexp_full_match(cell, '0\d+|\d{19,}')) AS has_codes,
    (SELECT coalesce(sum(frequency), 0) FROM bare WHERE is_missing_marker) AS missing,
    count(DISTINCT nullif(regexp_extract(cell, '{{ unit }}'), '')) FILTER (by_point OR by_comma) AS units,
    min(cell) FILTER (NOT by_point AND NOT by_comma) AS invalid,
    min(cell) FILTER (by_point AND by_comma AND regexp_matches(bare, '[.,]')) AS ambiguous,
    min(cell) FILTER (by_point AND NOT by_comma) AS only_point,
    min(cell) FILTER (by_comma AND NOT by_point) AS only_comma,
    -- 12 kg, 14 kg and so on: too many to be categories.
    CASE
        WHEN count(*) >= 8 AND bool_and(regexp_full_match(bare, '[+-]?\d[\d.,]* ?[\pL°/²³]{1,4}'))
            AND count(DISTINCT regexp_extract(bare, '[\pL°/²³]+$')) = 1
        THEN min(cell)
    END AS with_unit,
    CASE WHEN bool_and(by_point OR regexp_full_match(cell, '0\d+(\.\d+)?')) THEN min(cell) FILTER (NOT by_point) END AS padded
FROM classified

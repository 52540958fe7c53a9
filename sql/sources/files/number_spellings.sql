{% from "sources/files/_macros.sql" import bare_number, is_gap, is_number, unit, values_of %}
-- How a text column reads as numbers with a decimal point, and with a decimal comma. DuckDB only.
-- Reads: cells. Takes: column.
-- Returns: one row of counts, flags and examples; a gap is a cell such as NA, and a stray any other word.
WITH bare AS (
    SELECT cell, copies, {{ is_gap("cell") }} AS is_gap, {{ bare_number("cell") }} AS bare
    FROM ({{ values_of(cells, column) }})
    {{ d.optimization_fence }}
),
judged AS MATERIALIZED (
    SELECT *,
        {{ is_number("bare", ".", ",") }} AS by_point,
        {{ is_number("bare", ",", ".") }} AS by_comma
    FROM bare
    WHERE NOT is_gap
)
SELECT
    coalesce(sum(copies), 0) AS rows,
    coalesce(sum(copies) FILTER (by_point OR by_comma), 0) AS numbers,
    count(*) FILTER (by_point OR by_comma) AS different,
    bool_and(by_point) AS fits_point,
    bool_and(by_comma) AS fits_comma,
    NOT bool_or(regexp_matches(bare, '[.eE]')) AS is_whole_by_point,
    NOT bool_or(regexp_matches(bare, '[,eE]')) AS is_whole_by_comma,
    bool_or(regexp_full_match(cell, '0\d+|\d{19,}')) AS has_codes,
    (SELECT coalesce(sum(copies), 0) FROM bare WHERE is_gap) AS gaps,
    count(DISTINCT nullif(regexp_extract(cell, '{{ unit }}'), '')) FILTER (by_point OR by_comma) AS units,
    min(cell) FILTER (NOT by_point AND NOT by_comma) AS stray,
    min(cell) FILTER (by_point AND by_comma AND regexp_matches(bare, '[.,]')) AS either_way,
    min(cell) FILTER (by_point AND NOT by_comma) AS only_point,
    min(cell) FILTER (by_comma AND NOT by_point) AS only_comma,
    -- 12 kg, 14 kg and so on: too many to be categories.
    CASE
        WHEN count(*) >= 8 AND bool_and(regexp_full_match(bare, '[+-]?\d[\d.,]* ?[\pL°/²³]{1,4}'))
            AND count(DISTINCT regexp_extract(bare, '[\pL°/²³]+$')) = 1
        THEN min(cell)
    END AS with_word
FROM judged

-- How many digits some numbers have, which are held as text. DuckDB only.
-- Reads: table. Takes: column, is_list.
-- Returns: the most before the point, and after it. The first is NULL if a number is infinite or has an exponent.
SELECT
    CASE WHEN NOT coalesce(bool_or(regexp_matches(number, '(?i)inf|e')), false) THEN coalesce(max(length(split_part(number, '.', 1))), 1) END,
    coalesce(max(length(split_part(number, '.', 2))), 0)
FROM (SELECT {{ "unnest(" ~ column ~ ")" if is_list else column }} AS number FROM {{ table }})

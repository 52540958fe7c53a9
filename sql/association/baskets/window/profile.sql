-- What is known of the rows' times.
-- Reads: rows (association/baskets/window/timed). Takes: text (the column, if it is text), is_numeric, row_id
-- (optional: rows that share it count as one).
-- Returns: the rows, those without a time, a text that is no time, the newest time in microseconds since 1970.
{% set counted = "count(DISTINCT " if row_id else "count(" %}
SELECT {{ counted }}{{ row_id or "*" }}), {{ counted }}CASE WHEN row_time IS NULL THEN {{ row_id or 1 }} END),
    {{ "min(CASE WHEN parsed_time IS NULL THEN " ~ d.nullif_blank("CAST(" ~ text ~ " AS " ~ d.text ~ ")") ~ " END)" if text else "CAST(NULL AS " ~ d.text ~ ")" }},
    {{ "CAST(NULL AS BIGINT)" if is_numeric else d.epoch_us("max(row_time)") }}
FROM {{ rows }}

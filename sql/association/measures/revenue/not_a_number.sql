-- A cell of a column that is not a number.
-- Reads: rows. Takes: column.
-- Returns: one such, or NULL; how many cells have a value.
{% set text = "CAST(" ~ column ~ " AS " ~ d.text ~ ")" %}
SELECT min(CASE WHEN {{ d.to_number(text) }} IS NULL THEN {{ text }} END), count({{ column }}) FROM {{ rows }}

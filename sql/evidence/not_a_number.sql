-- A cell of a column that is not a number.
-- Reads: rows. Takes: column.
-- Returns: one such, or NULL.
{% set text = "CAST(" ~ column ~ " AS " ~ d.text ~ ")" %}
SELECT min({{ text }}) FROM {{ rows }} WHERE {{ d.to_number(text) }} IS NULL

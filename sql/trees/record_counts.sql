-- How many records there are, and what the columns that are cut at thresholds hold.
-- Reads: records. Takes: numbers (each a cell's number, and whether to count its different values).
-- Returns: all records, labelled ones; then for each of numbers its filled cells and different values.
SELECT count(*), count(label)
{%- for number, count_values in numbers %},
    count(CASE WHEN label IS NOT NULL THEN cell_{{ number }} END),
    {{ "count(DISTINCT CASE WHEN label IS NOT NULL THEN cell_" ~ number ~ " END)" if count_values else "0" }}
{%- endfor %}

FROM {{ records }}

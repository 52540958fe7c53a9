-- A cell of each one-hot column that means neither yes nor no.
-- Reads: source. Takes: columns, words (all that mean either).
-- Returns: one row, with such a cell or NULL for each column.
SELECT
{% for column in columns %}
    min(CASE
        WHEN {{ d.lower_trim(column) }} NOT IN ({{ words | join(", ") }}) AND {{ d.to_number(column) }} IS NULL
        THEN CAST({{ column }} AS {{ d.text }})
    END){{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}

{% from "association/baskets/onehot/_macros.sql" import is_stray %}
-- A cell of each one-hot column that means neither yes nor no.
-- Reads: source. Takes: columns, words (all that mean either).
-- Returns: one row, with such a cell or NULL for each column.
SELECT
{% for column in columns %}
    min(CASE WHEN {{ is_stray(d, column, words) }} THEN CAST({{ column }} AS {{ d.text }}) END){{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}

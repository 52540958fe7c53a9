{% from "sources/files/_macros.sql" import bare_number, is_missing_marker, is_number, normalized %}
-- A row for each cell of a file's matrix, and at least one for each row of the file. DuckDB only.
-- Reads: rows. Takes: columns (to repeat), cells (the column of lists), names (by position), as_written.
-- Returns: those columns, row_id (from 1), name, cell. Unless it is as written, a number keeps only its sign and digits.
SELECT {% for column in columns %}{{ column }}, {% endfor %}row_id, [{{ names | join(", ") }}][position] AS name,
{% if as_written %}
    cell
{% else %}
    CASE
        WHEN length(cell) = 1 OR cell IN ('True', 'true', 'TRUE') THEN cell
        WHEN {{ is_missing_marker("cell") }} THEN NULL
        WHEN {{ is_number(bare_number("cell"), ".", ",") }} OR {{ is_number(bare_number("cell"), ",", ".") }}
            THEN translate({{ bare_number("cell") }}, ',. ''', '')
        ELSE cell
    END AS cell
{% endif %}
FROM (
    SELECT * EXCLUDE (entry), entry.position AS position, {{ normalized("entry.cell") }} AS cell
    FROM (
        SELECT {% for column in columns %}{{ column }}, {% endfor %}rowid + 1 AS row_id, {{ d.unnest_outer(cells) }} AS entry
        FROM {{ rows }}
    )
    {{ d.optimization_fence }}
)

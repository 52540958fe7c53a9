-- The cells of a frame's matrix, each beside its row. DuckDB only.
-- Reads: rows, cells (row_index, position, cell). Takes: row_index (that column of rows), names (by position).
-- Returns: the columns of rows, row_id (from 1), name, cell.
SELECT numbered.*, [{{ names | join(", ") }}][cells.position] AS name, cells.cell
FROM {{ cells }} AS cells
RIGHT JOIN (SELECT *, row_number() OVER (ORDER BY {{ row_index }}) AS row_id FROM {{ rows }}) AS numbered
    ON numbered.{{ row_index }} = cells.row_index

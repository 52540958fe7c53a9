{% from "association/baskets/onehot/_macros.sql" import is_stray %}
-- The one-hot columns with a cell that means neither yes nor no.
-- Reads: cells (name, cell). Takes: words (all that mean either).
-- Returns: name, such a cell.
SELECT name, min(cell)
FROM {{ cells }}
WHERE cell <> '1' AND {{ is_stray(d, "cell", words) }}
GROUP BY name

-- A Python list of baskets, a row each. DuckDB only.
-- Takes: the list, as a bound parameter.
-- Returns: items.
SELECT unnest(?) AS items

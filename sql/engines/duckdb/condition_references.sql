-- The functions and types that a statement names, by DuckDB's parser. NULL stands for a subquery.
-- Reads: nothing. Takes: statement.
-- Returns: name.
SELECT DISTINCT CASE WHEN key <> 'subquery' THEN lower(atom ->> '$') END
FROM json_tree(json_serialize_sql({{ statement }}))
WHERE key IN ('subquery', 'function_name', 'type_name')

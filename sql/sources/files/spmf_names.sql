-- The names that an SPMF file gives its items, in lines such as @ITEM=1=tea. DuckDB only.
-- Takes: rows (a SELECT of lines).
-- Returns: item, label.
SELECT split_part(line, '=', 2) AS item, regexp_replace(line, '^@ITEM=[^=]*=?', '') AS label
FROM (
{{ rows }}
)
WHERE starts_with(line, '@ITEM=')

-- Which of some types are arrays.
-- Takes: types (their oids).
-- Returns: the name and oid of the element's type (of a domain, its base), and the array's oid.
SELECT CAST(typname AS TEXT), CAST(CASE WHEN typtype = 'd' THEN typbasetype ELSE oid END AS BIGINT), CAST(typarray AS BIGINT)
FROM pg_type
WHERE typarray IN ({{ types | join(", ") }})

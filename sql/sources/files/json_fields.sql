-- The keys of the objects that one key of JSON records holds, by itself or in a list. DuckDB only.
-- Reads: records. Takes: pointers (one for each way in which the key is written).
-- Returns: the key of each field, those of the first object first.
WITH objects AS (
    SELECT rowid AS nth, unnest(CASE WHEN json_type(value) = 'ARRAY' THEN json_extract(value, '$[*]') ELSE [value] END) AS object
    FROM (SELECT rowid, coalesce({% for pointer in pointers %}json_extract(record, {{ pointer }}), {% endfor %}NULL) AS value FROM {{ records }})
    WHERE contains(value, '{')
),
layouts AS (
    SELECT json_keys(object) AS keys, min(nth) AS nth FROM objects WHERE json_type(object) = 'OBJECT' GROUP BY 1
)
SELECT key
FROM (SELECT unnest(keys) AS key, generate_subscripts(keys, 1) AS position, nth FROM layouts)
GROUP BY key
ORDER BY min((nth, position))

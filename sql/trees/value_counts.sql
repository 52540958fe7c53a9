-- What each attribute's values are like.
-- Reads: values.
-- Returns: attribute, how many values, whether one is NULL, whether they only spell true and false.
SELECT attribute, max(code), min(code) = 0,
    count(word) > 0 AND count(word) = count(DISTINCT CASE WHEN lower(word) IN ('true', 'false') THEN lower(word) END)
FROM {{ values }}
GROUP BY attribute

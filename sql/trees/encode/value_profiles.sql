-- What each attribute's values are like.
-- Reads: values.
-- Returns: attribute, how many values, whether one is NULL, whether they are only the words true and false.
SELECT attribute, max(code), min(code) = 0,
    count(text_value) > 0 AND count(text_value) = count(DISTINCT CASE WHEN lower(text_value) IN ('true', 'false') THEN lower(text_value) END)
FROM {{ values }}
GROUP BY attribute

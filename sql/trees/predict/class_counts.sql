-- How often each class was predicted.
-- Reads: predictions.
-- Returns: the class as text, and its rows.
SELECT CAST(prediction AS {{ d.text }}), count(*) FROM {{ predictions }} GROUP BY 1 ORDER BY 2 DESC, 1

-- What each numeric attribute's values are like.
-- Reads: ranks.
-- Returns: attribute, how many values, whether one is NULL, whether several records have the same one.
SELECT attribute, count(value_rank), count(value_rank) < count(*), max(value_rank & 1) = 1
FROM {{ ranks }}
GROUP BY attribute

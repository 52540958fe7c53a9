-- A name that both an item and a category have.
-- Reads: details.
-- Returns: that name; no row if there is none.
SELECT item FROM {{ details }} GROUP BY item HAVING count(*) > 1 LIMIT 1

-- The items that are equal to some names, however they are spelled.
-- Reads: rows. Takes: names, compared_as.
-- Returns: name, item (as text).
SELECT name, item
FROM (SELECT DISTINCT CAST(item AS TEXT) AS item FROM {{ rows }}) AS items
JOIN unnest({{ d.array(names) }}) AS name ON name{{ compared_as }} = item{{ compared_as }}

-- The names of the items, commonest first.
-- Reads: items. Takes: limit.
-- Returns: each, as text.
SELECT CAST(item AS {{ d.text }}) FROM {{ items }} GROUP BY item ORDER BY max(id) DESC LIMIT {{ limit }}

-- The names of the items, commonest first.
-- Reads: items. Takes: limit.
-- Returns: each, as text.
SELECT CAST(item AS {{ d.text }}) FROM {{ items }} ORDER BY entries DESC, 1 LIMIT {{ limit }}

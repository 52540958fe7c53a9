-- Whether there is an item, besides some.
-- Reads: rows. Takes: except_among (texts in lower case).
-- Returns: a row if there is.
SELECT 1
FROM {{ rows }}
WHERE item IS NOT NULL
{%- if except_among %} AND {{ d.lower_trim("item") }} NOT IN ({{ except_among | join(", ") }}){% endif %}

LIMIT 1

-- One round of the greedy choice. Of the entries that share no item with a chosen one, each is chosen that comes
-- first for all of its items. One that comes after the last of a full list no longer matters.
-- Reads: entries, subsets, chosen (this, from the round before; optional). Takes: limit.
-- Returns: the columns of entries.
WITH entry_items AS {{ d.materialized }} (
    SELECT entry.id, entry.root, entry.position, subsets.item FROM {{ subsets }} AS subsets JOIN {{ entries }} AS entry ON entry.id = subsets.id
),
available AS (
    SELECT entry.*
    FROM entry_items AS entry
{% if chosen %}
    LEFT JOIN (
        SELECT DISTINCT rival.id
        FROM entry_items AS rival
        JOIN (SELECT item FROM entry_items WHERE id IN (SELECT id FROM {{ chosen }})) AS taken ON taken.item = rival.item
    ) AS blocked ON blocked.id = entry.id
    LEFT JOIN (
        SELECT root, position
        FROM (SELECT root, position, row_number() OVER (PARTITION BY root ORDER BY position) AS nth FROM {{ chosen }}) AS ranked
        WHERE nth = {{ limit }}
    ) AS last_listed ON last_listed.root = entry.root
    WHERE blocked.id IS NULL AND coalesce(entry.position < last_listed.position, true)
{% endif %}
),
winners AS (
    SELECT id
    FROM (SELECT id, position, min(position) OVER (PARTITION BY item) AS first_position FROM available) AS contests
    GROUP BY id
    HAVING min(first_position) = min(position)
)
SELECT entry.* FROM {{ entries }} AS entry JOIN winners ON winners.id = entry.id
{{ "UNION ALL SELECT * FROM " ~ chosen if chosen }}

-- The frequent extensions of a level, by intersecting bitmaps. The candidates with one parent are a prefix class:
-- the parent's bitmap is made once, and each of them intersects it with one more item's.
-- Reads: bitmaps, level, l1. Takes: size (of the level), words, min_count.
-- Returns: parent, sibling, count, item_bit (none).
{% set each_word = range(words) %}
{% set positions = range(1, size + 1) %}
WITH candidates AS (
    SELECT p.id AS parent, q.id AS sibling, added.item_1 AS code
    FROM {{ level }} AS p
    JOIN {{ level }} AS q ON q.parent = p.parent AND p.id < q.id
{% if size > 1 %}
    JOIN {{ level }} AS subset ON subset.parent = p.sibling AND subset.sibling = q.sibling
{% endif %}
    JOIN {{ l1 }} AS added ON added.id = q.last_item
),
firsts AS {{ d.materialized }} (SELECT * FROM {{ bitmaps }}),
classes AS (
    SELECT class.id, item_1.block
    {%- for word in each_word %},
        ({% for position in positions %}item_{{ position }}.word_{{ word }}{{ " & " if not loop.last }}{% endfor %}) AS word_{{ word }}
    {%- endfor %}

    FROM firsts AS item_1
    JOIN (SELECT * FROM {{ level }} WHERE id IN (SELECT parent FROM candidates)) AS class ON class.item_1 = item_1.code
{% for position in positions[1:] %}
    JOIN {{ bitmaps }} AS item_{{ position }} ON item_{{ position }}.code = class.item_{{ position }} AND item_{{ position }}.block = item_1.block
{% endfor %}
),
counts AS (
    SELECT candidate.parent, candidate.sibling, CAST(sum(
    {%- for word in each_word %}{{ d.bit_count("class.word_" ~ word ~ " & added.word_" ~ word) }}{{ " + " if not loop.last }}{% endfor -%}
    ) AS BIGINT) AS count
    FROM (
        SELECT * FROM classes WHERE ({% for word in each_word %}word_{{ word }}{{ " | " if not loop.last }}{% endfor %}) <> 0
    ) AS class
    JOIN candidates AS candidate ON candidate.parent = class.id
    JOIN {{ bitmaps }} AS added ON added.code = candidate.code AND added.block = class.block
    GROUP BY candidate.parent, candidate.sibling
)
SELECT parent, sibling, count, CAST(NULL AS BIGINT) AS item_bit
FROM counts
WHERE count >= {{ min_count }}

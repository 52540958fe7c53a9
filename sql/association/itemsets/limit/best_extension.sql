-- The commonest item that can join the chosen ones in a frequent itemset.
-- Reads: lists (that hold the chosen items), l1, ancestor_pairs (optional). Takes: chosen (ids).
-- Returns: its id and root, and how many such items there are; no row if there is none.
SELECT l1.id, l1.parent, count(*) OVER (PARTITION BY l1.parent)
FROM (
    SELECT id, count(*) AS count FROM (SELECT {{ d.unnest("ids") }} AS id FROM {{ lists }}) AS entries GROUP BY id
) AS counts
JOIN {{ l1 }} AS l1 ON l1.id = counts.id
WHERE counts.count >= l1.min_count
{% if chosen %}
    {% set among_chosen = "IN (" ~ chosen | join(", ") ~ ")" %}
    AND NOT l1.id {{ among_chosen }}
    {% if ancestor_pairs %}
    AND l1.id NOT IN (
        SELECT low FROM {{ ancestor_pairs }} WHERE high {{ among_chosen }}
        UNION ALL SELECT high FROM {{ ancestor_pairs }} WHERE low {{ among_chosen }}
    )
    {% endif %}
{% endif %}
ORDER BY counts.count DESC, l1.id
LIMIT 1

{% from "association/itemsets/containment/_macros.sql" import collected, mask, held_items %}
-- The revenue of each item, in the baskets with each mask of several items.
-- Takes: search (in association/measures/revenue/lists), partition and partitions.
-- Returns: group_rank, word_0, word_1, ..., item_rank, amount.
{{ held_items(d, search, partition, partitions, has_amounts=true) }}
SELECT {{ mask(search) }}, item_rank, sum({{ d.summable("amount") }}) AS amount
FROM held_items
JOIN (
    SELECT owner, CAST(owner % {{ search.groups }} + 1 AS INTEGER) AS group_rank, {{ collected(search.words) }} FROM held_items GROUP BY owner
    HAVING count(*) > 1
) AS masks USING (owner)
GROUP BY {{ mask(search) }}, item_rank

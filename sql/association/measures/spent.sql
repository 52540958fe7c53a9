{% from "association/itemsets/containment/_macros.sql" import collected, mask, met %}
-- What each item took in the baskets with each mask.
-- Takes: search (in association/measures/evidence/spending), partition and partitions.
-- Returns: group_rank, word_0, word_1, ..., item_rank, amount.
{{ met(d, search, partition, partitions, has_amounts=true) }}
SELECT {{ mask(search) }}, item_rank, sum({{ d.summable("amount") }}) AS amount
FROM met
JOIN (
    SELECT owner, CAST(owner % {{ search.groups }} + 1 AS INTEGER) AS group_rank, {{ collected(search.words) }} FROM met GROUP BY owner
) AS masks USING (owner)
GROUP BY {{ mask(search) }}, item_rank

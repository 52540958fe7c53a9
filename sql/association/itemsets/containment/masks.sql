{% from "association/itemsets/containment/_macros.sql" import collected, mask, held_items %}
-- Each basket as a mask for each group whose first item it holds. Equal rows merge.
-- Takes: search, carried (a column of the lists; optional), partition and partitions.
-- Returns: group_rank, word_0, word_1, ..., the carried column, weight.
{% set along = ", " ~ carried if carried else "" %}
{{ held_items(d, search, partition, partitions, carried, with_first=search.smallest == 1) }}
SELECT {{ mask(search) }}{{ along }}, count(*) AS weight
FROM (
    SELECT CAST(owner % {{ search.groups }} + 1 AS INTEGER) AS group_rank{{ along }}, {{ collected(search.words) }}
    FROM held_items
    GROUP BY owner{{ along }}
) AS masks
GROUP BY {{ mask(search) }}{{ along }}

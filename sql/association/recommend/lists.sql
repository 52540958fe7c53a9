{% from "association/baskets/_macros.sql" import from_entries, key %}
-- Each basket, with what identifies it and the ids that it holds.
-- Reads: entries. Takes: carried (columns), partition and partitions.
-- Returns: basket (a number), the key, the carried columns, ids.
{% set columns %}{{ key(entries["keys"]) }}{% for column in carried %}, entry.{{ column }}{% endfor %}{% endset %}
SELECT {{ d.unique_id }} * {{ partitions }} + {{ partition }} AS basket, {{ columns }}, {{ d.finish_set("ids") }} AS ids
FROM (
    SELECT {{ columns }}, {{ d.collect_set("items.id") }} AS ids
    {{ from_entries(d, entries, partition, partitions) }}
    GROUP BY {{ columns }}
    {{ d.optimization_fence }}
) AS entry

{% from "association/baskets/_macros.sql" import from_entries, key %}
-- Each basket, with what identifies it and the ids that it holds.
-- Reads: entries. Takes: carried (columns), part and parts.
-- Returns: basket (a number), the key, the carried columns, ids.
{% set columns %}{{ key(entries["keys"]) }}{% for column in carried %}, entry.{{ column }}{% endfor %}{% endset %}
SELECT {{ d.row_id }} * {{ parts }} + {{ part }} AS basket, {{ columns }}, {{ d.finish_set("ids") }} AS ids
FROM (
    SELECT {{ columns }}, {{ d.collect_set("items.id") }} AS ids
    {{ from_entries(d, entries, part, parts) }}
    GROUP BY {{ columns }}
    {{ d.fence }}
) AS entry

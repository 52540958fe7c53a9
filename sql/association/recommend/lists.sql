{% from "association/baskets/_macros.sql" import has_key, key %}
-- Each basket, with what identifies it and the ids that it holds. With keep_all, the id 0 stands for every item
-- that the model does not know, and without it a basket of such items is left out.
-- Reads: rows, ids. Takes: keys (how many columns the key has), carried (columns), is_segmented, keep_all,
-- partition and partitions.
-- Returns: basket (a number), the key, the carried columns, ids.
{% set columns %}{{ key(keys) }}{% for column in carried %}, entry.{{ column }}{% endfor %}{% endset %}
SELECT {{ d.unique_id }} * {{ partitions }} + {{ partition }} AS basket, {{ columns }}, {{ d.finish_set("ids") }} AS ids
FROM (
    SELECT {{ columns }}, {{ d.collect_set("coalesce(items.id, 0)" if keep_all else "items.id") }} AS ids
    FROM {{ rows }} AS entry
    {{ "LEFT " if keep_all }}JOIN {{ ids }} AS items ON items.item = entry.item{{ " AND items.segment = entry.segment" if is_segmented }}
    WHERE {{ has_key(keys) }}{{ " AND entry.segment IS NOT NULL" if is_segmented }}
        {{ "AND " ~ d.hash(key(keys)) ~ " % " ~ partitions ~ " = " ~ partition if partitions > 1 }}
    GROUP BY {{ columns }}
    {{ d.optimization_fence }}
) AS entry

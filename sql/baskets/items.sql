{% from "baskets/_words.sql" import has_key, counts_as_item %}
-- Integers for the items that may be frequent. Repeats are counted here, and settled in L1.
-- Reads: rows. Takes: keys, item_rule, min_count, rarest_first.
-- Returns: item, code (its place in ascending order), id (its place in the order of the search).
{% set ascending = d.sortable("item", item_rule.is_text) %}
SELECT
    item,
    CAST(row_number() OVER (ORDER BY {{ ascending }}) AS INTEGER) AS code,
    CAST(row_number() OVER (ORDER BY {{ "entries, " if rarest_first }}{{ ascending }}) AS INTEGER) AS id
FROM (
    SELECT item, count(*) AS entries
    FROM {{ rows }}
    WHERE {{ has_key(keys) }}
    GROUP BY item
    HAVING count(*) >= {{ min_count }}
    {{ d.fence }}
) AS common
WHERE {{ counts_as_item(d, item_rule) }}

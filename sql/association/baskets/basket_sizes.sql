{% from "association/baskets/_macros.sql" import counts_as_item, has_key, whole_key %}
-- How many items the baskets that have any hold, and how many of those items have some marks in them.
-- Reads: rows. Takes: keys, item_rule, marks.
-- Returns: baskets, entries, and for each mark a count and an example.
SELECT count(DISTINCT {{ whole_key(keys) }}), count(*)
{%- for mark in marks %},
    {% set text = d.collate_binary("CAST(item AS " ~ d.text ~ ")", true) %}
    count(CASE WHEN position({{ mark }} IN ({{ text }})) > 0 THEN 1 END), min(CASE WHEN position({{ mark }} IN ({{ text }})) > 0 THEN {{ text }} END)
{%- endfor %}

FROM {{ rows }}
WHERE {{ has_key(keys) }} AND {{ counts_as_item(d, item_rule) }}

{% from "trees/_cells.sql" import as_text, as_time %}
-- The classes of a tree's nodes, as text that any session casts back to the same value.
-- Reads: distributions. Takes: is_time, is_zoned.
-- Returns: node_id, class_id, class, probability.
SELECT node_id, class_id,
{% if is_zoned %}
    coalesce({{ d.utc_text("class") }} || '+00:00', {{ as_text(d, "class") }}),
{% else %}
    {{ as_time(d, "class", is_date=true) if is_time else as_text(d, "class") }},
{% endif %}
    probability
FROM {{ distributions }} AS distributions
ORDER BY node_id, class_id

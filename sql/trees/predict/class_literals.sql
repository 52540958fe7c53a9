{% from "trees/_cells.sql" import as_text, as_time %}
-- Rows to be written into a query, with the class as text that any session casts back to the same value.
-- Reads: rows. Takes: keys, label and others (columns), is_time, is_zoned.
-- Returns: the keys, the class, the others.
SELECT {{ keys | join(", ") }},
{% if is_zoned %}
    coalesce({{ d.utc_text(label) }} || '+00:00', {{ as_text(d, label) }}),
{% else %}
    {{ as_time(d, label, is_date=true) if is_time else as_text(d, label) }},
{% endif %}
    {{ others | join(", ") }}
FROM {{ rows }} AS literals
ORDER BY {{ keys | join(", ") }}

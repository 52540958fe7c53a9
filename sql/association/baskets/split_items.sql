-- The rows, with one for each piece of an item. A list as Python prints it is split into its elements instead.
-- Reads: rows. Takes: columns (those besides item), separator, lists (optional: the patterns of such a list).
-- Returns: those columns, item.
{% set others %}{% for column in columns %}{{ column }}, {% endfor %}{% endset %}
{% set pieces %}
{% if lists %}
CASE
    WHEN ascii(cell) NOT IN (40, 91, 123) THEN {{ d.string_split("cell", separator) }}
    WHEN {{ d.regexp_like("cell", lists.of_texts) }}
        THEN {{ d.string_split(d.regexp_replace_all("cell", lists.around_texts, "chr(31)"), "chr(31)") }}
    WHEN {{ d.regexp_like("cell", lists.of_numbers) }}
        THEN {{ d.string_split(d.regexp_replace_all("cell", lists.around_numbers, "chr(31)"), "chr(31)") }}
    ELSE {{ d.string_split("cell", separator) }}
END
{% else %}
{{ d.string_split("cell", separator) }}
{% endif %}
{% endset %}
SELECT {{ others }}{{ d.nullif_blank("piece") }} AS item
FROM (
    SELECT {{ others }}{{ d.unnest_outer("pieces") }} AS piece
    FROM (
        SELECT {{ others }}{{ pieces }} AS pieces
        FROM (SELECT {{ others }}CAST(item AS {{ d.text }}) AS cell FROM {{ rows }}) AS cells
    ) AS lists
) AS pieces

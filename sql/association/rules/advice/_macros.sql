{% from "association/baskets/_macros.sql" import key, has_key, counts_as_item %}

{# A WITH clause: `entries` has each basket's different items, and `common` those of the commonest, by their position. #}
{% macro common_entries(d, rows, keys, item_rule, segments, items) -%}
{% set segment = "segment, " if segments else "" %}
WITH entries AS (
    SELECT DISTINCT {{ segment }}{{ key(keys) }}, item FROM {{ rows }}
    WHERE {{ has_key(keys) }} AND {{ counts_as_item(d, item_rule) }}
    {{ "AND segment IN (SELECT segment FROM " ~ segments ~ " WHERE is_mined)" if segments }}
),
common AS (
    SELECT {{ segment }}{{ key(keys) }}, top.position
    FROM entries
    JOIN (SELECT item, row_number() OVER (ORDER BY count(*) DESC, item) AS position FROM entries GROUP BY item) AS top USING (item)
    WHERE top.position <= {{ items }}
)
{%- endmacro %}

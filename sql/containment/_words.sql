{# The CTE `held`: each set beside each basket that holds it, with the basket's ids and `columns`.
   A set is tested only in the baskets that hold its two rarest items. #}
{% macro held(d, search, columns=[]) -%}
{% set carried = (["ids"] + columns) | join(", ") %}
WITH lists AS {{ d.spread if search.is_small }} (SELECT {{ carried }} FROM {{ search.lists }}),
firsts AS (
    SELECT entry.*
    FROM (SELECT {{ d.unnest("ids") }} AS low, {{ carried }} FROM lists) AS entry
    JOIN (SELECT DISTINCT item_1 FROM {{ search.sets }}) AS wanted ON wanted.item_1 = entry.low
),
held AS (
    SELECT sets.*, {{ carried }}
    FROM (
        SELECT * FROM (SELECT low, {{ d.unnest("ids") }} AS high, {{ carried }} FROM firsts) AS both_ways WHERE low <= high
    ) AS pair
    JOIN {{ search.sets }} AS sets ON sets.item_1 = pair.low AND sets.item_2 = pair.high
{% if search.largest > 2 %}
    WHERE CASE
{% for place in range(3, search.largest + 1) %}
        WHEN sets.size < {{ place }} THEN true WHEN NOT {{ d.holds("ids", "sets.item_" ~ place) }} THEN false
{% endfor %}
        ELSE true
    END
{% endif %}
)
{%- endmacro %}

{# Phrases that the templates over lists share. #}

{# Every pair in every list. `pair` packs the two ids into one integer below ids * span. #}
{% macro pairs(d, lists, packing) -%}
WITH lists AS {{ d.spread }} (SELECT ids FROM {{ lists }}),
firsts AS (
    SELECT low, (CAST(low AS BIGINT) - {{ packing.first_id }}) * {{ packing.span }} - low AS base, ids
    FROM (SELECT {{ d.unnest("ids") }} AS low, ids FROM lists) AS entries
),
pairs AS (
    SELECT base + high AS pair
    FROM (SELECT low, base, {{ d.unnest("ids") }} AS high FROM firsts) AS both_ways
    WHERE low < high
)
{%- endmacro %}

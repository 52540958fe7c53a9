{% from "association/_macros.sql" import in_partition %}
{# The macro that the templates which count pairs share. #}

{# The pairs low < high in the lists; only up to scope.max_id, and with low from scope.first_id to scope.last_low,
   if those are given. `lows` (optional) has the only lows that matter. base + high numbers a pair by its position
   in an array with `width` columns, which count from low. If that array has `slots`, base and high are small
   and unsigned, which makes their sum cheaper. If it `is_triangle`, its rows get ever shorter, so the last row
   fills the end of the first, and so on. A partition has all the pairs of its lows. If it `is_clustered`,
   those of one low may come together. #}
{% macro pairs(d, lists, scope, width, lows=none, slots=none, is_triangle=false, partition=0, partitions=1, is_clustered=false) -%}
{% set ids = d.array_filter("ids", "id", "id <= " ~ scope.max_id) if scope.max_id else "ids" %}
{% set row = "(CAST(entry.low AS BIGINT) - " ~ scope.first_id ~ ")" %}
{% set base %}
{% if is_triangle %}CASE WHEN {{ row }} * 2 >= {{ width }} THEN ({{ width - 1 }} - {{ row }}) * {{ width }} - {{ scope.first_id }} ELSE {% endif %}
{{ row }} * {{ width }} - entry.low{{ " END" if is_triangle }}
{%- endset %}
WITH lists AS {{ d.materialized if scope.is_small }} (
    SELECT {{ d.unsigned(ids, "[]") if slots else ids }} AS ids FROM {{ lists }} AS stored
{% if scope.last_low %}
    WHERE {{ d.element("stored.ids", 1) }} BETWEEN {{ scope.first_id - scope.span }} AND {{ scope.last_low + scope.span }}
{% endif %}
),
firsts AS (
    SELECT entry.low, {{ d.unsigned("((" ~ base ~ ") % " ~ slots ~ " + " ~ slots ~ ")") if slots else base }} AS base,
        {{ d.greater_elements("ids", "nth") }} AS highs
    FROM (SELECT {{ d.unnest("ids") }} AS low, {{ d.positions("ids") }} AS nth, ids FROM lists) AS entry
{% if lows %}
    JOIN (SELECT DISTINCT low FROM {{ lows }}) AS wanted ON wanted.low = entry.low
{% endif %}
    WHERE {{ in_partition(d, "entry.low", partition, partitions) }}{{ " AND " ~ d.likely("nth < " ~ d.cardinality("ids")) if is_clustered }}
{% if scope.last_low %}
        AND entry.low BETWEEN {{ scope.first_id }} AND {{ scope.last_low }}
{% endif %}
    {{ d.cluster_by("entry.low") if is_clustered }}
),
pairs AS (
    SELECT low, high, base
    FROM (SELECT low, base, {{ d.unnest("highs") }} AS high FROM firsts) AS both_ways
    WHERE low < high
)
{%- endmacro %}

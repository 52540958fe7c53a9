{# Phrases that the templates over lists share. #}

{# The pairs low < high in the lists; only up to scope.most, and with low from scope.first_id to scope.last_low,
   if those are given. `lows` (optional) has the only lows that matter. base + high numbers a pair by its place
   in an array with `width` columns, which count from low. If that array has `slots`, base and high are small
   and unsigned, which makes their sum cheaper. #}
{% macro pairs(d, lists, scope, width, lows=none, slots=none) -%}
{% set ids = d.narrowed("ids", "id", "id <= " ~ scope.most) if scope.most else "ids" %}
{% set base = "(CAST(entry.low AS BIGINT) - " ~ scope.first_id ~ ") * " ~ width ~ " - entry.low" %}
WITH lists AS {{ d.spread if scope.is_small }} (
    SELECT {{ d.unsigned(ids, "[]") if slots else ids }} AS ids FROM {{ lists }} AS stored
{% if scope.last_low %}
    WHERE {{ d.element("stored.ids", 1) }} BETWEEN {{ scope.first_id - scope.span }} AND {{ scope.last_low + scope.span }}
{% endif %}
),
firsts AS (
    SELECT entry.low, {{ d.unsigned("((" ~ base ~ ") % " ~ slots ~ " + " ~ slots ~ ")") if slots else base }} AS base, highs
    FROM (SELECT {{ d.unnest("ids") }} AS low, {{ d.greater("ids") }} AS highs FROM lists) AS entry
{% if lows %}
    JOIN (SELECT DISTINCT low FROM {{ lows }}) AS wanted ON wanted.low = entry.low
{% endif %}
{% if scope.last_low %}
    WHERE entry.low BETWEEN {{ scope.first_id }} AND {{ scope.last_low }}
{% endif %}
),
pairs AS (
    SELECT low, high, base
    FROM (SELECT low, base, {{ d.unnest("highs") }} AS high FROM firsts) AS both_ways
    WHERE low < high
)
{%- endmacro %}

{# One part of a table of lists, with a number for each. Only DuckDB has parts: there row_place counts from 0. #}
{% macro numbered(d, lists, part_rows, part, parts, columns="ids") -%}
SELECT {{ d.row_place }} AS place, {{ columns }} FROM {{ lists }}
{%- if parts > 1 %}

    WHERE {{ d.row_place }} >= {{ part_rows * part }} AND {{ d.row_place }} < {{ part_rows * (part + 1) }}
{%- endif %}
{%- endmacro %}

{% macro signature_bit(d, id) %}{{ d.bit(id ~ " % 63") }}{% endmacro %}

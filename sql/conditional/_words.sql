{# Phrases that the templates over lists share. #}

{# The pairs low < high in the lists, where high is from scope.least to scope.most if those are given,
   and low is from scope.first_id to scope.last_low likewise.
   `base` is low's row in an array with `width` columns. `lows` (optional) has the only lows that matter. #}
{% macro pairs(d, lists, scope, width, lows=none) -%}
{% set bounds = [] %}
{% if scope.least %}{% set _ = bounds.append("high >= " ~ scope.least) %}{% endif %}
{% if scope.most %}{% set _ = bounds.append("high <= " ~ scope.most) %}{% endif %}
{% set highs = d.narrowed("ids", "high", bounds | join(" AND ")) if bounds else "ids" %}
WITH lists AS {{ d.spread if scope.is_small }} (
    SELECT ids, {{ highs }} AS highs FROM {{ lists }}
{% if scope.last_low %}
    WHERE {{ d.element("ids", 1) }} BETWEEN {{ scope.first_id - scope.span }} AND {{ scope.last_low + scope.span }}
{% endif %}
),
firsts AS (
    SELECT entry.low, (CAST(entry.low AS BIGINT) - {{ scope.first_id }}) * {{ width }} AS base, highs
    FROM (SELECT {{ d.unnest("highs" if scope.most else "ids") }} AS low, {{ d.greater("highs") }} AS highs FROM lists) AS entry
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
{% macro numbered(d, lists, rows, part, parts, columns="ids") -%}
SELECT {{ d.row_place }} AS place, {{ columns }} FROM {{ lists }}
{%- if parts > 1 %}

    WHERE {{ d.row_place }} >= {{ rows * part // parts }} AND {{ d.row_place }} < {{ rows * (part + 1) // parts }}
{%- endif %}
{%- endmacro %}

{# Phrases that the templates over lists share. #}

{# The pairs low < high in the lists, where high is from scope.least to scope.most if those are given,
   and low is from scope.first_id to scope.last_low likewise.
   `lows` (optional) has the only lows that matter. `base` is low's row in an array with `width` columns, less
   `offset`. If that array has `slots`, base is small and unsigned, and so is high, which makes their sum cheaper. #}
{% macro pairs(d, lists, scope, width, lows=none, offset=0, slots=none) -%}
{% set bounds = [] %}
{% if scope.least %}{% set _ = bounds.append("high >= " ~ scope.least) %}{% endif %}
{% if scope.most %}{% set _ = bounds.append("high <= " ~ scope.most) %}{% endif %}
{% set highs = d.narrowed("ids", "high", bounds | join(" AND ")) if bounds else "ids" %}
{% set base = "(CAST(entry.low AS BIGINT) - " ~ scope.first_id ~ ") * " ~ width ~ " - " ~ offset %}
WITH lists AS {{ d.spread if scope.is_small }} (
    SELECT ids, {{ d.unsigned(highs, "[]") if slots else highs }} AS highs FROM {{ lists }}
{% if scope.last_low %}
    WHERE {{ d.element("ids", 1) }} BETWEEN {{ scope.first_id - scope.span }} AND {{ scope.last_low + scope.span }}
{% endif %}
),
firsts AS (
{% if slots %}
    SELECT {{ d.unsigned("entry.low") }} AS low, {{ d.unsigned("((" ~ base ~ ") % " ~ slots ~ " + " ~ slots ~ ")") }} AS base, highs
{% else %}
    SELECT entry.low, {{ base }} AS base, highs
{% endif %}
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

{% macro signature_bit(d, id) %}{{ d.bit(id ~ " % 63") }}{% endmacro %}

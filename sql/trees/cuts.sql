-- The best threshold of each numeric attribute in every open node, as C4.5 finds it: by gain, with enough
-- weight on both sides. Of equal ones the lowest wins.
-- Reads: records, nodes. Takes: numbers (ids), classes, unit (optional), min_leaf (a weight).
-- Returns: node, attribute, low and high (the values on either side), known (the weight that has a value),
-- below (the part of it up to low), cuts (how many were tried), and as weights times bits: before, after.
{% set each_class = range(classes) %}
{% macro spread(weight) %}{{ weight }} * {{ d.log2("greatest(" ~ weight ~ ", 1)") }}{% endmacro %}
{% set stride = numbers | max + 1 %}
WITH cells AS (
{% for id in numbers %}
    SELECT CAST(record.node AS BIGINT) * {{ stride }} + {{ id }} AS series, number_{{ id }} AS number, class, {{ "weight" if unit else "1 AS weight" }}
    FROM {{ records }} AS record
    JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node ON open_node.node = record.node
    WHERE number_{{ id }} IS NOT NULL{{ " UNION ALL" if not loop.last }}
{% endfor %}
),
totals AS (
    SELECT series, CAST(sum(weight) AS {{ d.double }}) AS known
    {%- for class in each_class %},
        CAST(sum(CASE WHEN class = {{ class }} THEN weight ELSE 0 END) AS {{ d.double }}) AS all_{{ class }}
    {%- endfor %}

    FROM cells
    GROUP BY series
),
swept AS (
    SELECT series, number AS low, lead(number) OVER ascending AS high, row_number() OVER ascending AS place
    {%- for class in each_class %},
        CAST(sum(weight_{{ class }}) OVER (ascending ROWS UNBOUNDED PRECEDING) AS {{ d.double }}) AS below_{{ class }}
    {%- endfor %}

    FROM (
        SELECT series, number
        {%- for class in each_class %},
            CAST(sum(CASE WHEN class = {{ class }} THEN weight ELSE 0 END) AS BIGINT) AS weight_{{ class }}
        {%- endfor %}

        FROM cells
        GROUP BY series, number
    ) AS by_value
    WINDOW ascending AS (PARTITION BY series ORDER BY number)
),
tried AS (
    SELECT series, low, high, place, known, below,
        {{ spread("below") }} + {{ spread("(known - below)") }}
        {% for class in each_class %}
            - {{ spread("below_" ~ class) }} - {{ spread("(all_" ~ class ~ " - below_" ~ class ~ ")") }}
        {% endfor %}
            AS after
    FROM (
        SELECT *, {% for class in each_class %}below_{{ class }}{{ " + " if not loop.last }}{% endfor %} AS below
        FROM swept JOIN totals USING (series)
    ) AS sides
    WHERE high IS NOT NULL
        AND least(below, known - below) >= greatest({{ min_leaf }}, least(known / {{ 10 * classes }}, {{ 25 * (unit or 1) }}))
),
best AS (
    SELECT series, count(*) AS cuts
    {%- for column in ("low", "high", "below", "after") %},
        {{ d.value_at_least(column, "badness") }} AS {{ column }}
    {%- endfor %}

    FROM (SELECT *, CAST(round(after / known * {{ 2 ** 28 }}) AS BIGINT) * {{ 2 ** 31 }} + place AS badness FROM tried) AS ranked
    GROUP BY series
)
SELECT CAST({{ d.quotient("series", stride) }} AS INTEGER) AS node, CAST(series % {{ stride }} AS INTEGER) AS attribute,
    low, high, known, below, cuts, after,
    {{ spread("known") }}{% for class in each_class %} - {{ spread("all_" ~ class) }}{% endfor %} AS before
FROM best JOIN totals USING (series)

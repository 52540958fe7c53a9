{% from "trees/_sweep.sql" import cells, class_weights, disorder %}
-- Each numeric attribute in each open node, and how its cells are to be grouped into buckets.
-- Reads: records, nodes. Takes: numbers (ids), classes, unit (optional), min_leaf (a weight), is_coarse.
-- Returns: series, first_cell, width (of a bucket), all_0, all_1, ... (weights by class), known (their sum),
-- least_side (the weight that C4.5 wants on each side), and as weights times bits: before, price (of a cut).
{% set open_cells %}
{{ cells(records, numbers, unit) }}
    JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node USING (node)
{%- endset %}
{% set alls = [] %}
{% for class in range(classes) %}{% set _ = alls.append("all_" ~ class) %}{% endfor %}
WITH totals AS (
    SELECT series, min(cell) AS first_cell, max(cell) AS last_cell, count(*) AS cells, count(*) - sum(cell & 1) AS unshared,
        CAST(sum(weight) AS {{ d.double }}) AS known, {{ class_weights(classes, "all") }}
    FROM {{ open_cells }}
    GROUP BY series
),
shared AS (
    SELECT series, count(DISTINCT cell) AS shared
    FROM {{ open_cells }}
    WHERE (cell & 1) = 1
    GROUP BY series
)
SELECT series, first_cell, {{ alls | join(", ") }}, known,
    {{ "CAST(ceil((last_cell - first_cell) / sqrt(cells)) AS INTEGER)" if is_coarse else "1" }} AS width,
    greatest({{ min_leaf }}, least(known / {{ 10 * classes }}, {{ 25 * (unit or 1) }})) AS least_side,
    {{ disorder(d, alls) }} AS before,
    -- A threshold pays for the choice among all the gaps between values (Quinlan, 1996).
    {{ d.log2("greatest(unshared + coalesce(shared, 0) - 1, 1)") }} * {{ unit or 1 }} AS price
FROM totals
LEFT JOIN shared USING (series)
WHERE first_cell < last_cell

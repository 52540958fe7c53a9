{% from "trees/_macros.sql" import information, bits %}
-- How good each possible split of each open node is, and which is taken. ID3 takes the lowest entropy; C4.5
-- the best gain ratio among splits of at least mean gain. Ties go to the first attribute.
-- Reads: nodes, counts and cuts (either is optional). Takes: is_c45, shares_missing, min_leaf (a weight),
-- attributes (more than any id), lanes (as in trees/counts).
-- Returns: node, attribute, entropy (after the split), gain, gain_ratio, is_chosen.
{% set tolerance = "1e-11" %}
WITH
{% if counts %}
{% set of_lanes %}{% for lane in range(lanes) %}{{ information(d, "weight_" ~ lane, "total", true) }}{{ " + " if not loop.last }}{% endfor %}{% endset %}
counts AS (
    SELECT CAST(node AS BIGINT) * {{ attributes }} + attribute AS split, counts.*, total
    FROM {{ counts }} AS counts
    JOIN (SELECT node, weight AS total FROM {{ nodes }}) AS totals USING (node)
    {{ "WHERE code <> 0" if shares_missing }}
),
branches AS (
{% if lanes > 1 %}
    SELECT split, total, weight, {{ of_lanes }} AS of_cells FROM counts
{% else %}
    SELECT split, total, sum(weight) AS weight, sum({{ of_lanes }}) AS of_cells FROM counts GROUP BY split, total, code
{% endif %}
),
by_attribute AS (
    SELECT tried.*, node.node, CAST(split % {{ attributes }} AS INTEGER) AS attribute, node.weight AS total, node.entropy
    FROM (
        SELECT split, sum(weight) AS known, sum(of_cells) AS of_cells, sum({{ information(d, "weight", "total") }}) AS of_branches
        FROM branches
        WHERE weight < total
        GROUP BY split
{% if is_c45 %}
        HAVING count(CASE WHEN weight >= {{ min_leaf }} THEN 1 END) >= 2
{% elif min_leaf > 1 %}
        HAVING min(weight) >= {{ min_leaf }}
{% endif %}
    ) AS tried
    JOIN {{ nodes }} AS node ON node.node = CAST({{ d.div("split", attributes) }} AS INTEGER)
),
{% endif %}
splits AS (
{% if counts and shares_missing %}
    -- Only records with a value count towards the gain; the rest are one more branch in the split's size.
    SELECT tried.node, tried.attribute,
        {{ bits(d, "of_cells - of_branches") }} * total / known AS entropy,
        {{ bits(d, "of_known_classes - " ~ information(d, "known", "total") ~ " - (of_cells - of_branches)") }} AS gain,
        {{ bits(d, "of_branches + " ~ information(d, "(total - known)", "total", true)) }} AS size
    FROM by_attribute AS tried
    JOIN (
        SELECT split, sum({{ of_lanes }}) AS of_known_classes
        FROM (
            SELECT split, total{% for lane in range(lanes) %}, sum(weight_{{ lane }}) AS weight_{{ lane }}{% endfor %}

            FROM counts GROUP BY split, total, class
        ) AS sums
        GROUP BY split
    ) AS prior USING (split)
{% elif counts %}
    SELECT tried.node, tried.attribute, {{ bits(d, "of_cells - of_branches") }} AS entropy,
        tried.entropy - {{ bits(d, "of_cells - of_branches") }} AS gain, {{ bits(d, "of_branches") }} AS size
    FROM by_attribute AS tried
{% endif %}
{% if cuts %}
    {{ "UNION ALL" if counts }}
    SELECT * FROM (
        SELECT cut.node, cut.attribute, greatest(after / known, 0) AS entropy,
            cut.gain / node.weight AS gain,
            {{ bits(d, information(d, "below", "node.weight") ~ " + " ~ information(d, "(known - below)", "node.weight")
                ~ " + " ~ information(d, "(node.weight - known)", "node.weight", true)) }} AS size
        FROM {{ cuts }} AS cut
        JOIN {{ nodes }} AS node ON node.node = cut.node
    ) AS thresholds
    WHERE gain > {{ tolerance }}
{% endif %}
),
scored AS (
    SELECT node, attribute, greatest(entropy, 0) AS entropy, CASE WHEN gain > {{ tolerance }} THEN gain ELSE 0 END AS gain, size
    FROM splits
),
merits AS (
    SELECT node, attribute, entropy, gain, gain / size AS gain_ratio,
{% if is_c45 %}
        CASE WHEN gain > 0 AND gain >= avg(gain) OVER (PARTITION BY node) - 0.001 THEN gain / size END AS merit
{% else %}
        -entropy AS merit
{% endif %}
    FROM scored
),
winners AS (
    SELECT merits.node, min(attribute) AS attribute
    FROM merits
    JOIN (SELECT node, max(merit) AS merit FROM merits GROUP BY node) AS best ON best.node = merits.node
    WHERE merits.merit >= best.merit - {{ tolerance }}
    GROUP BY merits.node
)
SELECT merits.node, merits.attribute, entropy, gain, gain_ratio, merits.attribute = winners.attribute AS is_chosen
FROM merits
JOIN winners ON winners.node = merits.node

{% from "trees/_macros.sql" import decimal_as_text, number_as_text, row_count %}
-- The tree in words.
-- Reads: nodes (the kept ones), attributes, classes; values, thresholds and smoothed (all optional).
-- Takes: unit (none if counts are whole), positive (with smoothed).
-- Returns: the columns of NAME_tree, weight, and node and path under their numbers before pruning.
SELECT
    kept.node_id, parent.node_id AS parent_id, kept.depth, attribute.column_name AS attribute,
    CASE
        WHEN kept.code = 0 THEN 'IS NULL'
        WHEN attribute.test = 'threshold' THEN CASE WHEN kept.code = 1 THEN '<=' ELSE '>' END
        WHEN attribute.test = '<' THEN CASE WHEN kept.code = 1 THEN '<' ELSE '>=' END
        WHEN attribute.test IN ('=', 'equality') AND kept.code = 2 THEN '<>'
        WHEN kept.code > 0 THEN '='
    END AS operator,
    coalesce(
        attribute.other_column{{ ", threshold_value.threshold" if thresholds }}
{% if values %}
        , named.text_value, {{ number_as_text(d, "named.double_value") }}, {{ decimal_as_text(d, "named.decimal_value") }}
{% endif %}
    ) AS value,
    {{ row_count(d, "kept.row_weight", unit) }} AS count,
    kept.entropy,
    classes.label AS prediction,
    split.parent IS NULL AS is_leaf,
    {{ "likeliest.probability" if smoothed else "CAST(kept.class_weight AS " ~ d.double ~ ") / kept.weight" }} AS probability,
    kept.attribute AS attribute_id,{{ " likeliest.score," if smoothed }}
    kept.weight, kept.node, kept.path
FROM {{ nodes }} AS kept
{% if smoothed %}
JOIN (
    SELECT *, max(CASE WHEN class = {{ positive }} THEN chance END) OVER (PARTITION BY node) AS score,
        row_number() OVER (PARTITION BY node ORDER BY round(probability * 1e12) DESC, class) AS class_rank
    FROM {{ smoothed }}
) AS likeliest ON likeliest.node = kept.node AND likeliest.class_rank = 1
{% endif %}
JOIN {{ classes }} AS classes ON classes.class = {{ "likeliest" if smoothed else "kept" }}.class
LEFT JOIN (SELECT node, node_id FROM {{ nodes }}) AS parent ON parent.node = kept.parent
LEFT JOIN (SELECT DISTINCT parent FROM {{ nodes }}) AS split ON split.parent = kept.node
LEFT JOIN {{ attributes }} AS attribute ON attribute.attribute_id = kept.attribute
{% if values %}
LEFT JOIN {{ values }} AS named ON named.attribute = kept.attribute AND named.code = coalesce(kept.left_rank, kept.code)
{% endif %}
{% if thresholds %}
LEFT JOIN {{ thresholds }} AS threshold_value ON threshold_value.parent = kept.parent
{% endif %}

{% from "trees/_macros.sql" import decimal_as_text, number_as_text %}
-- The tree in words: the nodes that pruning left, numbered from 1 by depth, parent and value.
-- Reads: nodes, attributes, classes, values; pruning and thresholds (both optional). Takes: unit (for C4.5).
-- Returns: the columns of NAME_tree, and node and path under their numbers before pruning; for
-- C4.5 also classes and class_weights.
WITH kept AS (
    SELECT grown.*, CAST(row_number() OVER (ORDER BY grown.node) AS INTEGER) AS node_id
    FROM {{ nodes }} AS grown
{% if pruning %}
    WHERE NOT EXISTS (
        SELECT 1
        FROM (SELECT node, {{ d.unnest("path") }} AS ancestor FROM {{ nodes }}) AS ancestors
        JOIN {{ pruning }} AS pruning ON pruning.node = ancestors.ancestor
        WHERE pruning.is_pruned AND ancestors.ancestor <> ancestors.node AND ancestors.node = grown.node
    )
{% endif %}
)
SELECT
    kept.node_id, parent.node_id AS parent_id, kept.depth, attribute.column_name AS attribute,
    CASE
        WHEN kept.code = 0 THEN 'IS NULL'
        WHEN attribute.test = 'threshold' THEN CASE WHEN kept.code = 1 THEN '<=' ELSE '>' END
        WHEN attribute.test = '<' THEN CASE WHEN kept.code = 1 THEN '<' ELSE '>=' END
        WHEN attribute.test = '=' AND kept.code = 2 THEN '<>'
        WHEN kept.code > 0 THEN '='
    END AS operator,
    coalesce(
        attribute.other_column, named.text_value, {{ number_as_text(d, "named.double_value") }},
        {{ decimal_as_text(d, "named.decimal_value") }}{{ ", threshold_value.threshold" if thresholds }}
    ) AS value,
    {{ "CAST(kept.weight AS " ~ d.double ~ ") / " ~ unit if unit else "kept.weight" }} AS count,
    kept.entropy,
    classes.label AS prediction,
    split.parent IS NULL AS is_leaf,
    CAST(kept.class_weight AS {{ d.double }}) / kept.weight AS probability,
    kept.attribute AS attribute_id,
    kept.node, kept.path{{ ", kept.classes, kept.class_weights" if unit }}
FROM kept
JOIN {{ classes }} AS classes ON classes.class = kept.class
LEFT JOIN (SELECT node, node_id FROM kept) AS parent ON parent.node = kept.parent
LEFT JOIN (SELECT DISTINCT parent FROM kept) AS split ON split.parent = kept.node
LEFT JOIN {{ attributes }} AS attribute ON attribute.attribute_id = kept.attribute
LEFT JOIN (
    SELECT * FROM {{ values }} WHERE attribute IN (SELECT attribute_id FROM {{ attributes }} WHERE test = 'value')
) AS named ON named.attribute = kept.attribute AND named.code = kept.code
{% if thresholds %}
LEFT JOIN {{ thresholds }} AS threshold_value ON threshold_value.parent = kept.parent
{% endif %}

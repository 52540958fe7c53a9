{% from "trees/grow/_entropy.sql" import bits, entropy_term %}
-- The nodes of one depth, from the records that have reached them. A tied majority goes to the first class.
-- Reads: records, branches and parents (none at the root). Takes: depth, is_weighted, has_distributions,
-- min_split_weight (none if no node of this depth may be split).
-- Returns: node, parent, depth, attribute and code (of its branch), path (of nodes, from the root to it),
-- weight, entropy, class (the majority), class_weight, is_open (whether it may be split), and with
-- has_distributions two lists of one length: classes, class_weights.
WITH classes AS (
    SELECT node, class, {{ "CAST(sum(weight) AS BIGINT)" if is_weighted else "count(*)" }} AS weight
    FROM {{ records }}
    GROUP BY node, class
),
nodes AS (
    SELECT node, total AS weight, largest AS class_weight,
        {{ bits(d, "sum(" ~ entropy_term(d, "weight", "total") ~ ")") }} AS entropy,
{% if has_distributions %}
        {{ d.array_agg_ordered("class", "class") }} AS classes, {{ d.array_agg_ordered("weight", "class") }} AS class_weights,
{% endif %}
        min(CASE WHEN weight = largest THEN class END) AS class
    FROM classes
    JOIN (
        SELECT node, CAST(sum(weight) AS BIGINT) AS total, max(weight) AS largest FROM classes GROUP BY node
    ) AS totals USING (node)
    GROUP BY node, total, largest
)
SELECT nodes.node, {{ depth }} AS depth, nodes.weight, nodes.entropy, nodes.class, nodes.class_weight,{{ " nodes.classes, nodes.class_weights," if has_distributions }}
    {{ "nodes.class_weight < nodes.weight AND nodes.weight >= " ~ min_split_weight if min_split_weight else "false" }} AS is_open,
{% if branches %}
    branch.parent, branch.attribute, branch.code, {{ d.array_append("parent.path", "nodes.node") }} AS path
FROM nodes
JOIN {{ branches }} AS branch ON branch.node = nodes.node
JOIN {{ parents }} AS parent ON parent.node = branch.parent
{% else %}
    CAST(NULL AS INTEGER) AS parent, CAST(NULL AS INTEGER) AS attribute, CAST(NULL AS INTEGER) AS code,
    {{ d.array(["node"]) }} AS path
FROM nodes
{% endif %}

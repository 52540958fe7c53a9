{% from "trees/grow/_entropy.sql" import bits, entropy_term %}
{% from "trees/grow/_macros.sql" import row_weight %}
-- The nodes of one depth, from their class counts. A tied majority goes to the first class.
-- Reads: class_counts, branches and parents (none at the root). Takes: depth, rows_per_weight,
-- min_split_weight (a row weight; none if no node of this depth may be split).
-- Returns: node, depth, weight, row_weight, entropy, class (the majority), class_weight, is_open (whether it
-- may be split), path (of nodes, from the root to it), and of its branch: parent, attribute, code, left_rank,
-- right_rank.
{% set of_branch = ["parent", "attribute", "code", "left_rank", "right_rank"] %}
WITH nodes AS (
    SELECT node, total AS weight, CAST(sum({{ row_weight(d, rows_per_weight) }}) AS BIGINT) AS row_weight, largest AS class_weight,
        {{ bits(d, "sum(" ~ entropy_term(d, "weight", "total") ~ ")") }} AS entropy,
        min(CASE WHEN weight = largest THEN class END) AS class
    FROM {{ class_counts }} AS class_counts
    JOIN (
        SELECT node, CAST(sum(weight) AS BIGINT) AS total, max(weight) AS largest FROM {{ class_counts }} GROUP BY node
    ) AS totals USING (node)
    GROUP BY node, total, largest
)
SELECT nodes.node, {{ depth }} AS depth, nodes.weight, nodes.row_weight, nodes.entropy, nodes.class, nodes.class_weight,
    {{ "nodes.class_weight < nodes.weight AND nodes.row_weight >= " ~ min_split_weight if min_split_weight else "false" }} AS is_open,
{% if branches %}
    {{ d.array_append("parent.path", "nodes.node") }} AS path, branch.{{ of_branch | join(", branch.") }}
FROM nodes
JOIN {{ branches }} AS branch ON branch.node = nodes.node
JOIN {{ parents }} AS parent ON parent.node = branch.parent
{% else %}
    {{ d.array(["node"]) }} AS path{% for column in of_branch %}, CAST(NULL AS INTEGER) AS {{ column }}{% endfor %}

FROM nodes
{% endif %}

{% from "trees/_macros.sql" import listed %}
-- The records at the roots of several trees. Root 1 has them all. Root 2 + n has those outside fold n if they
-- are for growth, and otherwise those inside it. For growth there are two classes: 1 is the positive one.
-- Reads: folded. Takes: folds, columns (the others of encode/encoded), positive, is_for_growth.
-- Returns: node, class, the columns.
SELECT root.node, {{ "CASE WHEN class = %d THEN 1 ELSE 0 END AS class" | format(positive) if is_for_growth else "class" }}, {{ columns | join(", ") }}
FROM {{ folded }} AS record
CROSS JOIN {{ listed(range(1, folds + 2), "root", "node") }}
WHERE root.node = 1 OR root.node {{ "<>" if is_for_growth else "=" }} 2 + fold

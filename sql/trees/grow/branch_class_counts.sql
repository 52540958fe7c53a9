{% from "trees/_macros.sql" import listed %}
-- The weight of each class in each new node, which the contingency table of its parent's split has already.
-- Reads: contingency, branches. Takes: class_columns (as in contingency).
-- Returns: the columns of class_counts.
SELECT node, class, weight
FROM (
    SELECT branch.node, class + class_column AS class,
        CASE class_column{% for column in range(class_columns) %} WHEN {{ column }} THEN weight_{{ column }}{% endfor %} END AS weight
    FROM {{ contingency }} AS contingency
    JOIN {{ branches }} AS branch ON branch.parent = contingency.node AND branch.attribute = contingency.attribute AND branch.code = contingency.code
    CROSS JOIN {{ listed(range(class_columns), "class_columns", "class_column") }}
) AS counts
WHERE weight > 0

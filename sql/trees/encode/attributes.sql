{% from "trees/_macros.sql" import inline %}
-- The tests that a tree may make.
-- Takes: attributes.
-- Returns: attribute_id, attribute (its label), column_name, other_column, reading (its type), test.
SELECT attribute_id, attribute, column_name, CASE WHEN test IN ('=', '<') THEN other_column END AS other_column, reading, test
FROM {{ inline(attributes, "attributes", "attribute_id, attribute, column_name, other_column, reading, test") }}

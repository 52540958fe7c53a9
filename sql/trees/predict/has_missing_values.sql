{% from "trees/predict/_traversal.sql" import from_incomplete_rows %}
-- Whether a cell that the tree tests is missing in any row.
-- Reads: source. Takes: plan.
-- Returns: one row if so, else none.
SELECT 1 {{ from_incomplete_rows(d, plan, source) }}
LIMIT 1

{% from "trees/predict/_traversal.sql" import cells_of, lacks_a_cell %}
-- Whether a cell that the tree tests is missing in any row.
-- Reads: source. Takes: plan.
-- Returns: one row if so, else none.
SELECT 1 FROM {{ cells_of(d, plan, source) }} WHERE {{ lacks_a_cell(plan) }}
LIMIT 1

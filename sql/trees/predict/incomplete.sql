{% from "trees/predict/_walk.sql" import read_cells %}
-- Whether a cell that the tree tests is missing in any row.
-- Reads: source. Takes: plan.
-- Returns: one row if so, else none.
SELECT 1
FROM (SELECT {{ read_cells(d, plan) }} FROM {{ source }} AS source) AS cells
WHERE {{ plan.cells | map("first") | join(" IS NULL OR ") }} IS NULL
LIMIT 1

-- The ranked values in blocks, which take half the memory of a row for each.
-- Reads: ranks. Takes: block_size.
-- Returns: attribute, block (from 0), cells (a list, in ascending order).
SELECT attribute, {{ d.div("(value_rank - 2)", 2 * block_size) }} AS block, {{ d.array_agg_ordered("cell", "cell") }} AS cells
FROM {{ ranks }}
WHERE cell IS NOT NULL
GROUP BY 1, 2

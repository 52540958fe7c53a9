-- The lists from one length to another.
-- Reads: lists. Takes: shortest, longest, columns, by_segment (keep the baskets of each segment together).
-- Returns: those columns.
SELECT {{ columns }}
FROM {{ lists }}
WHERE {{ d.cardinality("ids") }} BETWEEN {{ shortest }} AND {{ longest }}
{{ "ORDER BY " ~ d.element("ids", 1) if by_segment }}

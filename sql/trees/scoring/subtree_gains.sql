-- For each node that was split, the most that one split at or below it gains, in bits times records.
-- Reads: nodes, splits. Takes: unit.
-- Returns: node, gain.
SELECT ancestor AS node, max(gain) AS gain
FROM (
    SELECT {{ d.unnest("path") }} AS ancestor, split.gain * node.weight / {{ unit }} AS gain
    FROM {{ nodes }} AS node
    JOIN (SELECT node, gain FROM {{ splits }} AS splits WHERE is_chosen) AS split ON split.node = node.node
) AS ancestors
GROUP BY ancestor

-- What the finished runs read, and how.
-- Reads: history. Takes: run_id (optional; without it, the runs of every result).
-- Returns: source, options, finished_at.
SELECT source, options, CAST(max(finished_at) AS {{ d.timestamp_ntz }})
FROM {{ history }}
WHERE outcome = 'done'{{ " AND run_id = " ~ run_id if run_id }}
GROUP BY source, options

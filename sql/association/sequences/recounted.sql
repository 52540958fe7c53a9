-- With a limit on the gap: the sequences of a level that are frequent once each customer counts only once.
-- Reads: level, occurrences. Takes: min_count, is_labelled.
-- Returns: the columns of level.
SELECT level.id, pair, parent, item, customers AS count, antecedent_count, consequent_count, occurrences,
    may_grow, may_end, {{ "labels, " if is_labelled }}steps
FROM {{ level }} AS level
JOIN (SELECT id, count(*) AS customers FROM {{ occurrences }} WHERE is_first GROUP BY id) AS exact ON exact.id = level.id
WHERE customers >= {{ min_count }}

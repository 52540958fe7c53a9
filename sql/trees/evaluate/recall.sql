-- For each class: the records tested, those that the tree got right, and those that the majority did.
-- Reads: outcomes. Takes: is_text.
-- Returns: the class as text, and the three counts.
SELECT CAST(actual AS {{ d.text }}), sum(count),
    sum(CASE WHEN prediction = actual THEN count ELSE 0 END),
    sum(CASE WHEN majority = actual THEN count ELSE 0 END)
FROM {{ outcomes }}
GROUP BY actual
ORDER BY {{ d.collate_binary("actual", is_text) }}

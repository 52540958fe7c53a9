-- The classes that no leaf predicts, the rarest first.
-- Reads: classes, tree.
-- Returns: class.
SELECT class FROM {{ classes }} AS classes
WHERE NOT EXISTS (SELECT 1 FROM {{ tree }} AS tree WHERE tree.is_leaf AND tree.prediction = classes.label)
ORDER BY records, class

-- The records inside one fold, or outside it.
-- Reads: folds. Takes: fold, inside.
-- Returns: the columns of folds.
SELECT * FROM {{ folds }} WHERE fold {{ "=" if inside else "<>" }} {{ fold }}

-- Whether a column of any type holds only numbers and blanks.
-- Reads: source. Takes: column.
-- Returns: a value that is no number, or NULL; how many numbers a BIGINT could not hold.
SELECT
    min(CASE WHEN number IS NULL THEN cell END),
    count(CASE WHEN number <> floor(number) OR abs(number) > 9007199254740992 THEN 1 END)
FROM (
    SELECT cell, {{ d.to_number("cell") }} AS number
    FROM (SELECT DISTINCT {{ d.nullif_blank("CAST(" ~ column ~ " AS " ~ d.text ~ ")") }} AS cell FROM {{ source }}) AS cells
) AS numbers

-- The best offer of each item, for one basket.
-- Reads: offers (those that apply to it). Takes: limit, columns.
-- Returns: the columns, best first.
SELECT {{ columns | join(", ") }}
FROM (SELECT *, row_number() OVER (PARTITION BY name ORDER BY offer) AS place FROM {{ offers }} AS offers) AS ranked
WHERE place = 1
ORDER BY offer
LIMIT {{ limit }}

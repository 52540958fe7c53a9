-- One of several shares of the rows, dealt by a hash.
-- Reads: table. Takes: columns, share, shares.
-- Returns: those columns.
SELECT {{ columns | join(", ") }}
FROM {{ table }} AS source
WHERE pmod(xxhash64(CAST(struct({{ columns | join(", ") }}) AS STRING)), {{ shares }}) = {{ share }}

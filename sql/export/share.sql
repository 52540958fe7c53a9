-- One of several shares of the rows, dealt by a hash. Only Spark runs this.
-- Reads: rows. Takes: columns, share, shares.
-- Returns: those columns.
SELECT {{ columns | join(", ") }}
FROM {{ rows }} AS source
WHERE pmod(xxhash64(CAST(struct({{ columns | join(", ") }}) AS STRING)), {{ shares }}) = {{ share }}

-- One of several shares of the rows, dealt by a hash. Spark hashes no map, so such a column goes by its text.
-- Reads: table. Takes: columns (each a name, and whether it is of a plain type), share, shares.
-- Returns: those columns.
SELECT {% for name, _ in columns %}{{ name }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ table }} AS source
WHERE pmod(xxhash64(
    {%- for name, is_plain in columns %}{{ name if is_plain else "CAST(" ~ name ~ " AS STRING)" }}{{ ", " if not loop.last }}{% endfor -%}
), {{ shares }}) = {{ share }}

-- The labelled records, assigned to stratified folds at random. The assignment depends on the seed and on
-- the records' content, not on their order. With a holdout, fold 0 has the records that are held out.
-- Reads: records. Takes: columns (each a name and whether it is text; the class first), seed, and folds or
-- holdout.
-- Returns: the columns, and fold.
WITH numbered AS (
    SELECT *, row_number() OVER (
        ORDER BY {% for column in columns %}{{ d.collate_binary(*column) }} NULLS LAST{{ ", " if not loop.last }}{% endfor %}

    ) AS record
    FROM {{ records }}
    WHERE {{ columns[0][0] }} IS NOT NULL
),
shuffled AS (
    SELECT *, CAST(row_number() OVER (
        ORDER BY {{ d.collate_binary(*columns[0]) }}, {{ d.collate_binary("md5('" ~ seed ~ ":' || CAST(record AS " ~ d.text ~ "))", true) }}
    ) AS BIGINT) AS row_position
    FROM numbered
)
SELECT {{ columns | map("first") | join(", ") }},
{% if holdout %}
    CASE WHEN row_position * {{ holdout.numerator }} % {{ holdout.denominator }} < {{ holdout.numerator }} THEN 0 ELSE 1 END AS fold
{% else %}
    row_position % {{ folds }} AS fold
{% endif %}
FROM shuffled

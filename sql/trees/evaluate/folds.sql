-- The labelled records, assigned to stratified folds at random. The assignment depends on the seed and on
-- the records' content, not on their order. With a holdout, fold 0 has the records that are held out.
-- Reads: records. Takes: columns (is each one text?), label_is_text, seed, and folds or holdout.
-- Returns: the columns of records, and fold.
{% set label = d.collate_binary("label", label_is_text) %}
WITH numbered AS (
    SELECT *, row_number() OVER (
        ORDER BY {{ label }}{% for is_text in columns %}, {{ d.collate_binary("cell_" ~ loop.index, is_text) }} NULLS LAST{% endfor %}

    ) AS record
    FROM {{ records }}
    WHERE label IS NOT NULL
),
shuffled AS (
    SELECT *, CAST(row_number() OVER (
        ORDER BY {{ label }}, {{ d.collate_binary("md5('" ~ seed ~ ":' || CAST(record AS " ~ d.text ~ "))", true) }}
    ) AS BIGINT) AS row_position
    FROM numbered
)
SELECT label{% for _ in columns %}, cell_{{ loop.index }}{% endfor %},
{% if holdout %}
    CASE WHEN row_position * {{ holdout.numerator }} % {{ holdout.denominator }} < {{ holdout.numerator }} THEN 0 ELSE 1 END AS fold
{% else %}
    row_position % {{ folds }} AS fold
{% endif %}
FROM shuffled

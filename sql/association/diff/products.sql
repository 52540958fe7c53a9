{% from "association/measures/_formulas.sql" import support %}
{% from "association/measures/statistics/_macros.sql" import probability %}
-- NAME_diff_products: the products whose share of the baskets moved by more than chance.
-- Reads: product_counts, best_tests. Takes: is_segmented, is_labelled, log_tests, log_cutoff.
-- Returns: segment (if any), rank, change, item, label (if any), the test, and both periods' values.
SELECT
    {{ "segment_key AS segment," if is_segmented }}
    row_number() OVER (ORDER BY strength DESC, {{ d.collate_binary("segment_key", true) }}, {{ d.collate_binary("item", true) }}) AS rank,
    CAST(CASE WHEN rose THEN 'rose' ELSE 'fell' END AS {{ d.text }}) AS change,
    item,
    {{ "label," if is_labelled }}
    {{ probability("log_p") }} AS p_value,
    {{ probability("(log_p + " ~ log_tests ~ ")") }} AS p_adjusted,
{% for n, name in {1: "before", 2: "after"}.items() %}
    count_{{ n }} AS count_{{ name }},
    {{ support(d, "count_" ~ n, "baskets_" ~ n) }} AS support_{{ name }},
{% endfor %}
    CASE WHEN count_1 IS NULL THEN max_count_1 WHEN count_2 IS NULL THEN max_count_2 END AS count_at_most
FROM {{ product_counts }} AS product
JOIN {{ best_tests }} AS best_tests ON best_tests.id = product.id
WHERE log_p <= {{ log_cutoff }}

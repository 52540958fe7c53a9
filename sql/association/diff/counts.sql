-- Each rule with all that can be known of it in both periods. An itemset that a period does not hold was in
-- fewer baskets than its min_count, unless the run left out frequent itemsets, stopped at a smaller size,
-- or had other bins.
-- Reads: pairs, recovered, sizes. Takes: periods (each with is_complete, max_size and unknown_items),
-- is_segmented, is_labelled.
-- Returns: id, segment (if any), antecedent, consequent, labels (if any), unlisted, and with _1 and _2: baskets,
-- the three counts (NULL if unknown), and max_ each of them (the count, or else a bound on it, or else NULL).
{% set left, right = d.cardinality("antecedent"), d.cardinality("consequent") %}
{% set sizes_of = {"count": left ~ " + " ~ right, "antecedent_count": left, "consequent_count": right} %}
{% set sides_of = {"count": ["antecedent", "consequent"], "antecedent_count": ["antecedent"], "consequent_count": ["consequent"]} %}
SELECT pair.id, {{ "segment, " if is_segmented }}antecedent, consequent, unlisted
    {{ ", antecedent_labels, consequent_labels" if is_labelled }}
{% for period in periods %}
    {% set number = loop.index %}
    , size_{{ number }}.baskets AS baskets_{{ number }}
    {% for count, size in sizes_of.items() %}
        {% set known = "coalesce(pair." ~ count ~ "_" ~ number ~ ", recovered." ~ count ~ ")" %}
    , {{ known }} AS {{ count }}_{{ number }}
    , coalesce({{ known }}, CASE
        WHEN {{ "true" if period.is_complete else "false" }}{% if period.max_size %} AND {{ size }} <= {{ period.max_size }}{% endif %}

        {% for item in period.unknown_items %}
            {% for side in sides_of[count] %}
            AND NOT {{ d.array_contains(side, item) }}
            {% endfor %}
        {% endfor %}
        THEN least(size_{{ number }}.min_count - 1, size_{{ number }}.baskets)
    END) AS max_{{ count }}_{{ number }}
    {% endfor %}
{% endfor %}
FROM {{ pairs }} AS pair
LEFT JOIN {{ recovered }} AS recovered ON recovered.id = pair.id
{% for number in (1, 2) %}
LEFT JOIN {{ sizes }} AS size_{{ number }} ON size_{{ number }}.period = {{ number }} AND size_{{ number }}.segment_key = pair.segment_key
{% endfor %}

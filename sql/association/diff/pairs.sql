{% from "association/_macros.sql" import segment_key %}
{% from "association/diff/_macros.sql" import comparable %}
-- Each rule that either period lists, with its counts where it is listed.
-- Reads: periods (each with its rules). Takes: is_segmented, is_labelled, items_as_text, segments_as_text.
-- Returns: id, segment (if any), segment_key, antecedent, consequent, their latest labels (if any), unlisted
-- (the period that lacks it, or 0), and count, antecedent_count and consequent_count, each with _1 and _2.
{% set key = "segment, " * is_segmented ~ "segment_key, antecedent, consequent" %}
SELECT {{ d.unique_id }} AS id, {{ key }}, 3 - CAST(sum(period) AS INTEGER) AS unlisted
{% for side in ("antecedent", "consequent") if is_labelled %}
    , coalesce(max(CASE WHEN period = 2 THEN {{ side }}_labels END), max({{ side }}_labels)) AS {{ side }}_labels
{% endfor %}
{% for period in (1, 2) %}
    {% for count in ("count", "antecedent_count", "consequent_count") %}
    , max(CASE WHEN period = {{ period }} THEN CAST({{ count }} AS BIGINT) END) AS {{ count }}_{{ period }}
    {% endfor %}
{% endfor %}
FROM (
{% for period in periods %}
    SELECT {{ loop.index }} AS period,
    {% if is_segmented %}
        {{ segment_key(d, true) if segments_as_text else "segment" }} AS segment,
    {% endif %}
        {{ segment_key(d, is_segmented) }} AS segment_key,
        {{ comparable(d, "antecedent", items_as_text) }} AS antecedent,
        {{ comparable(d, "consequent", items_as_text) }} AS consequent,
        {{ "antecedent_labels, consequent_labels, " if is_labelled }}count, antecedent_count, consequent_count
    FROM {{ period.rules }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS listed
GROUP BY {{ key }}

{% from "association/recommend/_macros.sql" import name, score, segment_key %}
-- The candidates for a recommendation, best first: each item of a stored rule's consequent, with that rule. Of the
-- rules with the same item and antecedent, the one with the shortest consequent counts. The best-sellers follow,
-- without a rule. Categories are never candidates. Items are compared as text.
-- Reads: rules, details and best_sellers (optional). Takes: is_segmented, by, basket and segment (optional: only
-- its candidates).
-- Returns: candidate (1, 2, ...), antecedent_id (a number for each antecedent), sales_rank (of a best-seller),
-- segment (its key), name (the item as text), item, label, antecedent, consequent, count, confidence, lift.
{% set texts = d.array_type(d.text) %}
{% set own_segment = segment_key(d, "segment") if is_segmented else "''" %}
{% set wanted_segment = segment_key(d, segment) if is_segmented and basket else "''" %}
WITH candidates AS (
    SELECT {{ own_segment }} AS segment, antecedent, consequent, count, confidence, lift, {{ score(d, by) }} AS score,
        {{ d.collate_binary("CAST(antecedent AS " ~ texts ~ ")", true) }} AS lhs,
        {{ d.collate_binary("CAST(consequent AS " ~ texts ~ ")", true) }} AS rhs,
        {{ d.unnest("consequent") }} AS item
    FROM {{ rules }}
{% if basket %}
    WHERE {{ d.array_contains_all("CAST(" ~ d.array(basket) ~ " AS " ~ texts ~ ")", "CAST(antecedent AS " ~ texts ~ ")") }}
        {{ "AND " ~ own_segment ~ " = " ~ wanted_segment if is_segmented }}
{% endif %}
),
labelled AS (
    SELECT candidates.*, {{ name(d, "candidates.item") }} AS name,
        {{ "details.label" if details else "CAST(NULL AS " ~ d.text ~ ")" }} AS label,
        CAST(dense_rank() OVER (ORDER BY segment, lhs) AS INTEGER) AS antecedent_id
    FROM candidates
{% if details %}
    JOIN (SELECT item, label FROM {{ details }} WHERE level IS NULL) AS details ON details.item = candidates.item
{% endif %}
),
simplest AS (
    SELECT *, row_number() OVER (PARTITION BY antecedent_id, name ORDER BY {{ d.cardinality("rhs") }}, score DESC NULLS LAST, rhs) AS position
    FROM labelled
),
offers AS (
    SELECT antecedent_id, 0 AS sales_rank, segment, name, item, label, antecedent, consequent, count, confidence, lift, score,
        {{ d.cardinality("lhs") }} AS antecedent_size
    FROM simplest
    WHERE position = 1
{% if best_sellers %}
    UNION ALL
    SELECT NULL, sales_rank, segment, name, item, label, NULL, NULL, NULL, NULL, NULL, NULL, NULL
    FROM {{ best_sellers }} AS best_sellers
    {{ "WHERE segment = " ~ wanted_segment if basket }}
{% endif %}
)
SELECT
    CAST(row_number() OVER (
        ORDER BY sales_rank, score DESC NULLS LAST, confidence DESC, lift DESC, count DESC, antecedent_size, antecedent_id, name, segment
    ) AS INTEGER) AS candidate,
    antecedent_id, nullif(sales_rank, 0) AS sales_rank, segment, name, item, label, antecedent, consequent, count, confidence, lift
FROM offers
{{ "WHERE name NOT IN (" ~ basket | join(", ") ~ ")" if basket }}

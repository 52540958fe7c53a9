-- The candidates for a recommendation, best first: each item of a stored rule's consequent, with that rule. Of the
-- rules with the same item and antecedent, the one with the shortest consequent counts. Categories are never
-- candidates. Items are compared as text.
-- Reads: rules, details (optional). Takes: is_segmented, by, basket and segment (optional: only its candidates).
-- Returns: candidate (1, 2, ...), antecedent_id (a number for each antecedent), segment (as text), name (the item
-- as text), item, label, antecedent, consequent, count, confidence, lift.
{% set texts = d.array_type(d.text) %}
{% set own_segment = d.collate_binary("CAST(segment AS " ~ d.text ~ ")", true) if is_segmented else "''" %}
WITH candidates AS (
    SELECT {{ own_segment }} AS segment, antecedent, consequent, count, confidence, lift, {{ by }} AS score,
        {{ d.collate_binary("CAST(antecedent AS " ~ texts ~ ")", true) }} AS lhs,
        {{ d.collate_binary("CAST(consequent AS " ~ texts ~ ")", true) }} AS rhs,
        {{ d.unnest("consequent") }} AS item
    FROM {{ rules }}
{% if basket %}
    WHERE {{ d.array_contains_all("CAST(" ~ d.array(basket) ~ " AS " ~ texts ~ ")", "CAST(antecedent AS " ~ texts ~ ")") }}
        {{ "AND " ~ own_segment ~ " = " ~ segment if is_segmented }}
{% endif %}
),
labelled AS (
    SELECT candidates.*, {{ d.collate_binary("CAST(candidates.item AS " ~ d.text ~ ")", true) }} AS name,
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
    {{ "WHERE name NOT IN (" ~ basket | join(", ") ~ ")" if basket }}
)
SELECT
    CAST(row_number() OVER (
        ORDER BY score DESC NULLS LAST, confidence DESC, lift DESC, count DESC, {{ d.cardinality("lhs") }}, antecedent_id, name
    ) AS INTEGER) AS candidate,
    antecedent_id, segment, name, item, label, antecedent, consequent, count, confidence, lift
FROM simplest
WHERE position = 1

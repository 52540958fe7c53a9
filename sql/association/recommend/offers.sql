-- Each item that a stored rule offers, best first. Of the rules that offer it for one antecedent, the one with the
-- shortest consequent counts. Categories are not offered. Items are compared as text.
-- Reads: rules, details (optional). Takes: is_segmented, by, basket and segment (optional: only its offers).
-- Returns: offer (1, 2, ...), left_side (a number for each antecedent), segment (as text), name (the item
-- as text), item, label, antecedent, consequent, count, confidence, lift.
{% set texts = d.array_type(d.text) %}
{% set own_segment = d.collate_binary("CAST(segment AS " ~ d.text ~ ")", true) if is_segmented else "''" %}
WITH offers AS (
    SELECT {{ own_segment }} AS segment, antecedent, consequent, count, confidence, lift, {{ by }} AS score,
        {{ d.collate_binary("CAST(antecedent AS " ~ texts ~ ")", true) }} AS lefts,
        {{ d.collate_binary("CAST(consequent AS " ~ texts ~ ")", true) }} AS rights,
        {{ d.unnest("consequent") }} AS item
    FROM {{ rules }}
{% if basket %}
    WHERE {{ d.array_contains_all("CAST(" ~ d.array(basket) ~ " AS " ~ texts ~ ")", "CAST(antecedent AS " ~ texts ~ ")") }}
        {{ "AND " ~ own_segment ~ " = " ~ segment if is_segmented }}
{% endif %}
),
named AS (
    SELECT offers.*, {{ d.collate_binary("CAST(offers.item AS " ~ d.text ~ ")", true) }} AS name,
        {{ "details.label" if details else "CAST(NULL AS " ~ d.text ~ ")" }} AS label,
        CAST(dense_rank() OVER (ORDER BY segment, lefts) AS INTEGER) AS left_side
    FROM offers
{% if details %}
    JOIN (SELECT item, label FROM {{ details }} WHERE level IS NULL) AS details ON details.item = offers.item
{% endif %}
),
simplest AS (
    SELECT *, row_number() OVER (PARTITION BY left_side, name ORDER BY {{ d.cardinality("rights") }}, score DESC NULLS LAST, rights) AS place
    FROM named
    {{ "WHERE name NOT IN (" ~ basket | join(", ") ~ ")" if basket }}
)
SELECT
    CAST(row_number() OVER (
        ORDER BY score DESC NULLS LAST, confidence DESC, lift DESC, count DESC, {{ d.cardinality("lefts") }}, left_side, name
    ) AS INTEGER) AS offer,
    left_side, segment, name, item, label, antecedent, consequent, count, confidence, lift
FROM simplest
WHERE place = 1

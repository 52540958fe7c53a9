{% from "association/baskets/_macros.sql" import basket, from_entries, whole_key %}
-- The items that a wanted rule may hold: those that are frequent within the baskets that could hold one.
-- Reads: entries, items, roles. Takes: required (how many items), restricts_antecedent, restricts_consequent.
-- Returns: the columns of items, with new ids.
{% macro entries_with(condition) -%}
SELECT {{ basket(entries) }}, items.id, role.may_be_antecedent, role.may_be_consequent, role.is_required
    {{ from_entries(d, entries, joins="JOIN (SELECT id, role.* FROM " ~ items ~ " JOIN " ~ roles ~ " AS role USING (code) WHERE " ~ condition ~ ") AS role ON role.id = items.id") }}
{%- endmacro %}
WITH constrained AS (
    {{ entries_with("is_required" ~ (" OR may_be_antecedent" if restricts_antecedent else "") ~ (" OR may_be_consequent" if restricts_consequent else "")) }}
),
eligible AS (
    SELECT {{ basket(entries) }}
    FROM constrained
    GROUP BY {{ basket(entries) }}
    HAVING count(DISTINCT CASE WHEN is_required THEN id END) = {{ required }}
        {{ "AND bool_or(may_be_antecedent)" if restricts_antecedent }} {{ "AND bool_or(may_be_consequent)" if restricts_consequent }}
),
allowed AS (
    {{ entries_with("may_be_antecedent OR may_be_consequent") }}
),
partners AS (
    SELECT id, count(DISTINCT {{ whole_key(entries["keys"]) }}) AS count
    FROM allowed
    JOIN eligible USING ({{ basket(entries) }})
    GROUP BY id
)
SELECT {{ "segment, " if entries.is_segmented }}item, code, CAST(row_number() OVER (ORDER BY items.id) AS INTEGER) AS id,
    root, baskets, min_count
FROM {{ items }} AS items
JOIN partners ON partners.id = items.id
WHERE partners.count >= items.min_count

-- Each itemset of a level, with all the items that have become a part of it or of its prefixes.
-- Reads: level, shorter (this, for the level before; optional), extensions and unions (of this level;
-- optional). Takes: is_maximal, looks_back, has_closures.
-- Returns: id, root, count, first_item, ids, is_candidate (no superset is known yet that rules it out).
{% set inherited = d.array_append("shorter.ids", "itemset.last_item") if shorter else d.array(["itemset.id"]) %}
{% set is_canonical = "itemset.is_canonical" if has_closures else "true" %}
{% set is_absorbed = "is_perfect" ~ (" OR parent IN (SELECT id FROM " ~ unions ~ ")" if unions else "") %}
SELECT itemset.id, {{ "shorter.root" if shorter else "itemset.parent AS root" }},
    {{ "coalesce(whole.count, itemset.count)" if unions else "itemset.count" }} AS count,
    {{ "shorter.first_item" if shorter else "itemset.id AS first_item" }},
{% if extensions %}
    CASE WHEN absorbed.ids IS NULL THEN {{ inherited }} ELSE {{ inherited }} || absorbed.ids END AS ids,
    {{ is_canonical }} AND ({{ "whole.id IS NOT NULL OR " if unions }}ruled_out.id IS NULL) AS is_candidate
{% else %}
    {{ inherited }} AS ids, {{ is_canonical }} AS is_candidate
{% endif %}
FROM {{ level }} AS itemset
{% if shorter %}
JOIN {{ shorter }} AS shorter ON shorter.id = itemset.parent
{% endif %}
{% if extensions %}
LEFT JOIN (
    SELECT parent, {{ d.collect_set("item") }} AS ids FROM {{ extensions }} WHERE {{ is_absorbed }} GROUP BY parent
) AS absorbed ON absorbed.parent = itemset.id
LEFT JOIN (
    SELECT DISTINCT sibling AS id FROM {{ extensions }} WHERE {{ "false" if not looks_back else "true" if is_maximal else "is_perfect_for_sibling" }}
    {% if is_maximal %}
    UNION SELECT parent FROM {{ extensions }} WHERE NOT is_perfect
    {% endif %}
) AS ruled_out ON ruled_out.id = itemset.id
{% endif %}
{% if unions %}
LEFT JOIN {{ unions }} AS whole ON whole.id = itemset.id
{% endif %}

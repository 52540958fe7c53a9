-- The items with this code or label; or else a few names that hold the text, in any case.
-- Reads: table. Takes: item, label (its columns), are_lists (their first elements count; optional), name, roughly (how
-- many such names; optional).
-- Returns: text.
{% if are_lists | default(false) %}
    {% set item, label = d.element(item, 1), d.element(label, 1) %}
{% endif %}
{% set code = "CAST(" ~ item ~ " AS " ~ d.text ~ ")" %}
{% set called = "coalesce(CAST(" ~ label ~ " AS " ~ d.text ~ "), " ~ code ~ ")" %}
{% if roughly %}
SELECT DISTINCT {{ called }} AS found
FROM {{ table }}
WHERE position(lower({{ name }}) IN lower({{ called }})) > 0 OR lower({{ code }}) = lower({{ name }})
ORDER BY found
LIMIT {{ roughly }}
{% else %}
SELECT DISTINCT {{ code }} AS found
FROM {{ table }}
WHERE {{ name }} IN ({{ code }}, {{ called }})
{% endif %}

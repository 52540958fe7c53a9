{# Macros that the templates of `diff` share. #}

{# A list of items, as text if the two results store them in different types. #}
{% macro comparable(d, list, as_text) -%}
{% if as_text %}{{ set_key(d, list) }}{% else %}{{ list }}{% endif %}
{%- endmacro %}

{# The same for every order and type of the same items. #}
{% macro set_key(d, list) -%}
{{ d.array_sort(d.collate_binary("CAST(" ~ list ~ " AS " ~ d.array_type(d.text) ~ ")", true)) }}
{%- endmacro %}

{# Follows a CTE `shares`, which has id, unlisted, measure, position, and with _1 and _2: hits, trials, is_exact.
   A count that is only bounded stands at its bound, so it can show a smaller share but never a larger one. #}
{% macro contingency_tables(d) -%}
directed AS (
    SELECT *, sign(CAST(hits_2 AS {{ d.double }}) / trials_2 - CAST(hits_1 AS {{ d.double }}) / trials_1) AS direction
    FROM shares
    WHERE hits_1 + hits_2 + trials_1 + trials_2 IS NOT NULL
)
SELECT id, unlisted, measure, position, direction > 0 AS rose,
    (direction > 0 AND is_exact_2) OR (direction < 0 AND is_exact_1) AS differs,
    unlisted = CASE WHEN direction > 0 THEN 1 ELSE 2 END
        AND NOT (measure = 'support' AND is_exact_1 AND is_exact_2) AS explains,
    CASE WHEN direction > 0 THEN hits_2 ELSE hits_1 END AS count,
    CASE WHEN direction > 0 THEN trials_2 ELSE trials_1 END AS antecedent_count,
    hits_1 + hits_2 AS consequent_count,
    trials_1 + trials_2 AS baskets
FROM directed
{%- endmacro %}

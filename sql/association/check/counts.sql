{% from "association/baskets/_macros.sql" import key, has_key %}
-- How many baskets fit each side of one rule, and both.
-- Reads: rows, items. Takes: keys; left and right, each a list of clauses, of positions and whether negated.
-- Returns: count, antecedent_count, consequent_count, baskets.
{% macro fits(side) -%}
{% for clause in side %}({% for position, is_negated in clause -%}
{{ "NOT " if is_negated }}bool_or(coalesce(in_rule.position, -1) = {{ position }}){{ " OR " if not loop.last }}
{%- endfor %}){{ " AND " if not loop.last }}{% endfor %}
{%- endmacro %}
SELECT count(CASE WHEN fits_left AND fits_right THEN 1 END) AS count, count(CASE WHEN fits_left THEN 1 END) AS antecedent_count,
    count(CASE WHEN fits_right THEN 1 END) AS consequent_count, count(*) AS baskets
FROM (
    SELECT {{ fits(left) }} AS fits_left,
        {{ fits(right) }} AS fits_right
    FROM {{ rows }} AS entry
    LEFT JOIN (SELECT item, position FROM {{ items }} WHERE position IS NOT NULL) AS in_rule ON in_rule.item = entry.item
    WHERE {{ has_key(keys) }}
    GROUP BY {{ key(keys) }}
) AS baskets

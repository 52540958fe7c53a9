{% from "association/sequences/_macros.sql" import extensions, is_rule, reach %}
-- The occurrences of a new level. If it is the last, only those are kept that its counts and its rules need.
-- Reads: occurrences and level (those of the level before), next_level. Takes: search, wanted, is_last.
-- Returns: the columns of occurrences. With a limit on the gap also after and reached.
{% set within = search.within %}
{% set siblings %}
SELECT sibling.id FROM wanted
        JOIN {{ level }} AS prefix ON prefix.id = wanted.parent
        JOIN {{ level }} AS sibling ON sibling.parent = prefix.parent AND sibling.item = wanted.item
{%- endset %}
WITH wanted AS {{ d.materialized }} (
    SELECT id, pair, parent, item FROM {{ next_level }}{{ " WHERE " ~ is_rule(d, wanted) if is_last and not within }}
),
extended AS (
    SELECT wanted.id, added.item, {{ "prefix.owner" if within else "prefix.number" }} AS owner, added.time, added.previous, added.later,
        {{ "added.beyond" if within else "added.previous <= prefix.after AS is_first, prefix.later - added.later > 1 AS can_follow" }},
        {{ "added.time - prefix.time" if search.is_dated else "CAST(NULL AS BIGINT)" }} AS gap
    FROM {{ extensions(d, search, occurrences, "id IN (SELECT parent FROM wanted)", "item IN (SELECT item FROM wanted)" if within else "id IN (" ~ siblings ~ ")") }}
    JOIN wanted ON wanted.pair = prefix.base + added.item
    {{ "WHERE added.previous <= prefix.after" if is_last }}
)
SELECT *{{ ", " ~ reach(within) if within }}
FROM extended

{% from "association/measures/_macros.sql" import is_confident, reaches_lift %}
{% from "association/pruning/minimal_rules/_macros.sql" import columns, contenders %}
{% from "association/rules/top_k/_macros.sql" import kth, may_reach_kth, score %}
-- The best minimal rules so far, after one more batch of closed itemsets. A rule is given the count of each
-- closed itemset that holds it, of which the largest is its own.
-- Reads: closed, generators, best (this, before the batch; optional).
-- Takes: first and last (positions), by, top, min_confidence, and optionally min_lift, max_size, max_consequent.
-- Returns: the columns that the macros name, count, is_new.
{% macro passing(rows, bound) -%}
{% if best %}
SELECT candidate.* FROM (SELECT *, {{ bound }} AS reach FROM {{ rows }} AS unscored) AS candidate
    LEFT JOIN kth ON kth.root = candidate.root WHERE {{ may_reach_kth("reach", "candidate.count") }}
{%- else %}
SELECT * FROM {{ rows }} AS candidate
{%- endif %}
{%- endmacro %}
WITH {{ "kth AS " ~ d.materialized ~ " (" ~ kth(d, best, by, top) ~ ")," if best }}
batch AS {{ d.materialized }} (
    {{ passing("(SELECT * FROM " ~ closed ~ " WHERE position BETWEEN " ~ first ~ " AND " ~ last ~ ")", "bound") }}
),
held AS {{ d.materialized }} (
    SELECT whole.root, whole.baskets, whole.position, whole.count, side.mask, side.closure, side.count AS side_count, side.size
    FROM {{ d.shared_scan(generators) }} AS side
    JOIN batch AS whole ON whole.root = side.root AND whole.count <= side.count AND (whole.closure & side.mask) = side.mask
),
-- At best, the other side never occurs without the whole.
antecedents AS (
    {{ passing("(SELECT *, side_count AS antecedent_count, count AS consequent_count FROM held)", score(d, by)) }}
),
consequents AS (
    {{ passing("(SELECT *, count AS antecedent_count, side_count AS consequent_count FROM held)", score(d, by)) }}
),
pairs AS (
    SELECT a.root, a.baskets, a.mask AS antecedent, c.mask AS consequent, a.closure AS antecedent_closure, c.closure AS consequent_closure,
        a.antecedent_count, c.consequent_count, a.size + c.size AS size, c.size AS consequent_size, a.count
    FROM antecedents AS a
    JOIN consequents AS c ON c.root = a.root AND c.position = a.position
    WHERE (a.mask & c.mask) = 0 AND {{ is_confident("a.count", "a.antecedent_count", min_confidence) }}
        {{ "AND " ~ reaches_lift(d, "a.count", "a.antecedent_count", "c.consequent_count", "a.baskets", min_lift) if min_lift }}
        {{ "AND a.size + c.size <= " ~ max_size if max_size }} {{ "AND c.size <= " ~ max_consequent if max_consequent }}
),
rules AS (
    SELECT {{ columns }}, max(count) AS count, true AS is_new
    FROM (
        SELECT {{ columns }}, count FROM ({{ passing("pairs", score(d, by)) }}) AS promising
        {{ "UNION ALL SELECT " ~ columns ~ ", count FROM " ~ best if best }}
    ) AS counted
    GROUP BY {{ columns }}
)
{{ contenders(d, by, top) }}

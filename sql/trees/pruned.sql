-- C4.5's pessimistic estimate of the errors at each node of one depth: the upper end of a binomial
-- confidence interval at 0.25. A subtree becomes a leaf unless it saves more than a tenth of an error.
-- Reads: nodes, children (this step for the depth below; optional). Takes: unit.
-- Returns: node, parent, errors, is_cut.
{% set z = "CAST(0.6744897501960817 AS " ~ d.double ~ ")" %}
{% macro upper(wrong) -%}
{% set f = "((" ~ wrong ~ " + 0.5) / n)" %}
CASE WHEN {{ wrong }} + 0.5 >= n THEN greatest(n, {{ wrong }}) ELSE n * (
            {{ f }} + z * z / (2 * n) + z * sqrt({{ f }} * (1 - {{ f }}) / n + z * z / (4 * n * n))
        ) / (1 + z * z / n) END
{%- endmacro %}
WITH sizes AS (
    SELECT node, parent, {{ z }} AS z,
        CAST(weight AS {{ d.double }}) / {{ unit }} AS n,
        CAST(weight - class_weight AS {{ d.double }}) / {{ unit }} AS wrong
    FROM {{ nodes }}
),
bounds AS (
    SELECT node, parent, wrong,
        n * (1 - exp(greatest(ln(CAST(0.25 AS {{ d.double }})) / n, -100))) AS if_none_wrong,
        {{ upper("greatest(wrong, 1)") }} AS if_some_wrong
    FROM sizes
),
leaves AS (
    -- The normal approximation fails under one error, so that range is interpolated.
    SELECT node, parent,
        CASE WHEN wrong < 1 THEN if_none_wrong + wrong * (if_some_wrong - if_none_wrong) ELSE if_some_wrong END AS errors
    FROM bounds
)
{% if children %}
SELECT leaves.node, leaves.parent,
    CASE WHEN leaves.errors > subtree.errors + 0.1 THEN subtree.errors ELSE leaves.errors END AS errors,
    coalesce(leaves.errors <= subtree.errors + 0.1, false) AS is_cut
FROM leaves
LEFT JOIN (SELECT parent, sum(errors) AS errors FROM {{ children }} GROUP BY parent) AS subtree ON subtree.parent = leaves.node
{% else %}
SELECT node, parent, errors, false AS is_cut FROM leaves
{% endif %}

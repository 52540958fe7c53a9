-- The records of the nodes that were split, each moved down its branch. With C4.5, a record that lacks the
-- value goes down every branch, with that branch's share of its weight. At a split with more than max_branches
-- such records are first pooled into one for each class, which lacks every value.
-- Reads: records, branches, digits (optional), nodes (the new ones, if only the open ones are to get records).
-- Takes: packs, numbers (ids), codes (more than any code),
-- is_weighted, is_divisible, is_binary, max_branches (optional).
-- Returns: the columns of records.
{% macro branch_key(node) %}CAST({{ node }} AS BIGINT) * {{ codes }} + code{% endmacro %}
{% set carried %}
{% for pack in range(packs) %}, pack_{{ pack }}{% endfor %}{% for id in numbers %}, number_{{ id }}{% endfor %}
{% endset %}
WITH splits AS (
    SELECT parent, branch.attribute, left_rank{{ ", pack, stride, arity, lowest" if packs }}
    FROM (SELECT DISTINCT parent, attribute, left_rank FROM {{ branches }}) AS branch
{% if packs %}
    LEFT JOIN {{ digits }} AS digit ON digit.attribute = branch.attribute
{% endif %}
),
tested AS (
    SELECT record.*, CASE
    {% for id in numbers %}
        WHEN split.attribute = {{ id }} THEN CASE WHEN number_{{ id }} <= left_rank THEN 1 WHEN number_{{ id }} > left_rank THEN 2 ELSE 0 END
    {% endfor %}
    {% if packs %}
        {% set packed %}CASE pack{% for pack in range(packs) %} WHEN {{ pack }} THEN pack_{{ pack }}{% endfor %} END{% endset %}
        {% set code = d.div(packed, "stride") ~ " % arity + lowest" %}
        WHEN pack IS NOT NULL THEN {{ "CASE " ~ code ~ " WHEN 0 THEN 0 WHEN left_rank THEN 1 ELSE 2 END" if is_binary else code }}
    {% endif %}
    END AS code
    FROM {{ records }} AS record
    JOIN splits AS split ON split.parent = record.node
)
SELECT branch.node, class{{ ", weight" if is_weighted }}{{ carried }}
FROM tested
JOIN (
    SELECT node, {{ branch_key("parent") }} AS branch_key FROM {{ branches }}
{% if nodes %}
    WHERE node IN (SELECT node FROM {{ nodes }} WHERE is_open)
{% endif %}
) AS branch ON branch.branch_key = {{ branch_key("tested.node") }}
{% if is_divisible %}
{% set is_wide %}node IN (SELECT parent FROM {{ branches }} GROUP BY parent HAVING count(*) > {{ max_branches }}){% endset %}
UNION ALL
SELECT branch.node, class, CAST(floor(weight * share + 0.5) AS BIGINT){{ carried }}
FROM (
    SELECT node, class, weight{{ carried }} FROM tested WHERE code = 0
{% if max_branches %}
        AND NOT {{ is_wide }}
    UNION ALL
    SELECT node, class, CAST(sum(weight) AS BIGINT){{ ", 0" * packs }}{{ ", CAST(NULL AS INTEGER)" * numbers | length }}
    FROM tested WHERE code = 0 AND {{ is_wide }}
    GROUP BY node, class
{% endif %}
) AS incomplete
JOIN {{ branches }} AS branch ON branch.parent = incomplete.node
WHERE weight * share >= 0.5
{% endif %}

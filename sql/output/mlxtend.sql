{% from "output/_macros.sql" import first_rows %}
{% import "association/measures/_formulas.sql" as formula %}
-- Rules or itemsets with the columns that mlxtend gives them, and its values where a measure is undefined.
-- Reads: table. Takes: order, limit (optional), is_rules, is_segmented.
-- Returns: mlxtend's columns, in its order, and then the segment if there is one.
{% if is_rules %}
SELECT
    antecedent,
    consequent,
    coverage AS antecedent_support,
    {{ formula.support(d, "consequent_count") }} AS consequent_support,
    support,
    confidence,
    lift,
    CAST(1 AS {{ d.double }}) AS representativity,
    leverage,
    coalesce(conviction, {{ d.infinity }}) AS conviction,
    coalesce({{ formula.zhang(d) }}, 0) AS zhangs_metric,
    {{ formula.jaccard(d) }} AS jaccard,
    coalesce({{ formula.certainty(d) }}, 0) AS certainty,
    {{ formula.kulczynski(d) }} AS kulczynski{{ ", segment" if is_segmented }}
FROM (SELECT *, CAST(round(count / support) AS BIGINT) AS baskets FROM {{ table }} AS rules) AS source
{% else %}
SELECT support, items{{ ", segment" if is_segmented }}
FROM {{ table }} AS source
{% endif %}
{{ first_rows(d, order, limit) }}

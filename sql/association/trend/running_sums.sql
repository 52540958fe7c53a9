{% from "association/trend/_macros.sql" import sums %}
-- Each rule's counts up to each period, and in all. The count expected by chance is summed in whole millionths,
-- so that the order of the terms cannot change it. A period that lacks a side says nothing of affinity.
-- Reads: counts.
-- Returns: rule, segment_key, nth, and each of the sums, alone and after total_.
SELECT rule, segment_key, nth
{% for name in sums %}
    {% set term = "CASE WHEN expected > 0 THEN " ~ name ~ " ELSE 0 END" %}
    , CAST(sum({{ term }}) OVER (PARTITION BY rule ORDER BY nth ROWS UNBOUNDED PRECEDING) AS BIGINT) AS {{ name }}
    , CAST(sum({{ term }}) OVER (PARTITION BY rule) AS BIGINT) AS total_{{ name }}
{% endfor %}
FROM (
    SELECT *, CAST(ceil(CAST(antecedent_count AS {{ d.double }}) * consequent_count * 1000000 / baskets) AS BIGINT) AS expected
    FROM {{ counts }}
) AS counts

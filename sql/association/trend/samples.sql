{% from "association/trend/_macros.sql" import sums %}
-- Each rule in each run of periods (2), beside the other periods (1).
-- Reads: running_sums, runs.
-- Returns: rule, first_period, last_period, and what association/measures/statistics/affinity_change reads.
SELECT ended.rule, runs.first_period, runs.last_period
{% for name in sums %}
    {% set inside = "(ended." ~ name ~ " - begun." ~ name ~ ")" %}
    {% set unit = " / CAST(1000000 AS " ~ d.double ~ ")" if name == "expected" else "" %}
    , (ended.total_{{ name }} - {{ inside }}){{ unit }} AS {{ name }}_1, {{ inside }}{{ unit }} AS {{ name }}_2
{% endfor %}
FROM {{ running_sums }} AS ended
JOIN {{ runs }} AS runs ON runs.last_nth = ended.nth AND runs.segment_key = ended.segment_key
JOIN {{ running_sums }} AS begun ON begun.rule = ended.rule AND begun.nth = runs.before_nth

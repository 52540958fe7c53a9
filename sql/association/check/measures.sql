{% from "association/rules/_macros.sql" import measure %}
{% from "association/measures/statistics/_macros.sql" import probability %}
-- The measures of one rule. Those that divide by a side that no basket fits are NULL.
-- Reads: counts, tails (of association/check/both_ways). Takes: measures.
-- Returns: the measures; the p-values of meeting this often or more, and of this often or less.
WITH tails AS (SELECT * FROM {{ tails }} AS tails)
SELECT
{% for name in measures %}
    {% if name.endswith("count") or name in ("support", "coverage") %}
    {{ measure(d, name) }},
    {% else %}
    CASE WHEN rule.antecedent_count > 0{{ " AND rule.consequent_count > 0" if name != "confidence" }} THEN {{ measure(d, name) }} END,
    {% endif %}
{% endfor %}
    {{ probability("more.log_p") }},
    {{ probability("fewer.log_p") }}
FROM {{ counts }} AS rule
JOIN tails AS more ON more.count = rule.count AND more.consequent_count = rule.consequent_count
JOIN tails AS fewer ON fewer.count = rule.antecedent_count - rule.count AND fewer.consequent_count = rule.baskets - rule.consequent_count

{% from "association/measures/_macros.sql" import measure %}
{% from "association/measures/statistics/_macros.sql" import probability %}
-- The measures of one rule. Those that divide by a side that no basket fits are NULL.
-- Reads: counts, tails (of association/check/both_ways). Takes: measures.
-- Returns: the measures; the p-values of meeting this often or more, and of this often or less.
WITH tails AS (SELECT count AS tail_count, consequent_count AS tail_consequent_count, log_p FROM {{ tails }} AS tails)
SELECT
{% for name in measures %}
    {% if name.endswith("count") or name in ("support", "coverage") %}
    {{ measure(d, name) }},
    {% else %}
    CASE WHEN antecedent_count > 0{{ " AND consequent_count > 0" if name != "confidence" }} THEN {{ measure(d, name) }} END,
    {% endif %}
{% endfor %}
    {{ probability("more.log_p") }},
    {{ probability("fewer.log_p") }}
FROM {{ counts }} AS rule
JOIN tails AS more ON more.tail_count = count AND more.tail_consequent_count = consequent_count
JOIN tails AS fewer ON fewer.tail_count = antecedent_count - count AND fewer.tail_consequent_count = baskets - consequent_count

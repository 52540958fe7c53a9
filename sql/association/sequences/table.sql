{% from "association/measures/_formulas.sql" import support %}
-- NAME_sequences.
-- Reads: levels. Takes: customers, is_labelled.
-- Returns: steps, labels (if any), size, count, support.
{% for level in levels %}
SELECT steps, {{ "labels, " if is_labelled }}{{ loop.index }} AS size, count, {{ support(d, baskets=customers) }} AS support
FROM {{ level }}{{ " UNION ALL" if not loop.last }}
{% endfor %}

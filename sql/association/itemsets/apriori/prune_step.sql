-- The prune step of apriori-gen, which gives C{{ size }}.
-- A candidate goes if one of its subsets is missing from L{{ size - 1 }}.
-- The two subsets that were joined need no check, which leaves {{ size - 2 }}.
-- Reads: joined, previous. Takes: size.
-- Returns: the columns of joined.
SELECT * FROM {{ joined }}
{% if size > 2 %}
EXCEPT
SELECT * FROM {{ joined }} AS candidate
{% endif %}
{% for dropped in range(1, size - 1) %}
{{ "WHERE" if loop.first else "OR" }} NOT EXISTS (
    SELECT 1 FROM {{ previous }} AS subset  -- the candidate without item {{ dropped }}
    {% for position in range(1, size + 1) if position != dropped %}
    {{ "WHERE" if loop.first else "  AND" }} subset.item_{{ loop.index }} = candidate.item_{{ position }}
    {% endfor %}
)
{% endfor %}

-- NAME_c{{ size }}.
-- Reads: candidates, items. Takes: size.
-- Returns: item_1, item_2, ...
SELECT {% for place in range(1, size + 1) %}name_{{ place }}.item AS item_{{ place }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ candidates }} AS candidate
{% for place in range(1, size + 1) %}
JOIN {{ items }} AS name_{{ place }} ON name_{{ place }}.code = candidate.item_{{ place }}
{% endfor %}

-- NAME_c{{ size }}.
-- Reads: candidates, items. Takes: size, is_segmented.
-- Returns: segment (if any), item_1, item_2, ...
SELECT {{ "name_1.segment, " if is_segmented }}{% for place in range(1, size + 1) %}name_{{ place }}.item AS item_{{ place }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ candidates }} AS candidate
{% for place in range(1, size + 1) %}
JOIN {{ items }} AS name_{{ place }} ON name_{{ place }}.code = candidate.item_{{ place }}
{% endfor %}

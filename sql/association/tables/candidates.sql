-- NAME_c{{ size }}.
-- Reads: candidates, items. Takes: size, is_segmented.
-- Returns: segment (if any), item_1, item_2, ...
SELECT {{ "name_1.segment, " if is_segmented }}{% for position in range(1, size + 1) %}name_{{ position }}.item AS item_{{ position }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ candidates }} AS candidate
{% for position in range(1, size + 1) %}
JOIN {{ items }} AS name_{{ position }} ON name_{{ position }}.code = candidate.item_{{ position }}
{% endfor %}

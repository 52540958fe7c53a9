{% from "association/itemsets/_macros.sql" import counts_in_segments %}
-- The counted itemsets that may stay: frequent in their own segment, and with no item beside its category.
-- Only the last two items need that check, since the parent and the sibling passed it.
-- Reads: counts, previous, l1, ancestor_pairs (optional).
-- Returns: the columns of counts.
SELECT counts.*
{{ counts_in_segments(counts, previous, l1) }}
{% if ancestor_pairs %}
JOIN {{ previous }} AS sibling ON sibling.id = counts.sibling
LEFT JOIN {{ ancestor_pairs }} AS ancestor_pairs ON ancestor_pairs.low = parent.last_item AND ancestor_pairs.high = sibling.last_item
{% endif %}
WHERE counts.count >= l1.min_count
{{ "AND ancestor_pairs.low IS NULL" if ancestor_pairs }}

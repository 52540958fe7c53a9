-- The table of recommendations.
-- Reads: best, lists, offers. Takes: keys (columns of lists, and their names), columns (of offers).
-- Returns: the keys, rank, the columns.
SELECT {% for column, name in keys %}lists.{{ column }} AS {{ name }}, {% endfor %}best.rank
{%- for column in columns %}, offers.{{ column }}{% endfor %}

FROM {{ best }} AS best
JOIN {{ lists }} AS lists ON lists.basket = best.basket
JOIN {{ offers }} AS offers ON offers.offer = best.offer

-- The table of recommendations.
-- Reads: best, lists, candidates. Takes: keys (columns of lists, and their names), columns (of candidates).
-- Returns: the keys, rank, the columns.
SELECT {% for column, name in keys %}lists.{{ column }} AS {{ name }}, {% endfor %}best.rank
{%- for column in columns %}, candidates.{{ column }}{% endfor %}

FROM {{ best }} AS best
JOIN {{ lists }} AS lists ON lists.basket = best.basket
JOIN {{ candidates }} AS candidates ON candidates.candidate = best.candidate

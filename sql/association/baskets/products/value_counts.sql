-- Each different way in which some rows describe an item.
-- Reads: rows. Takes: columns (each with its role).
-- Returns: the roles, of which one is item; entries.
SELECT {% for column, role in columns %}{{ column }} AS {{ role }}, {% endfor %}count(*) AS entries
FROM {{ rows }}
GROUP BY {% for _ in columns %}{{ loop.index }}{{ ", " if not loop.last }}{% endfor %}

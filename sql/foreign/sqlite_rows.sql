-- Some rows, after one of samples.
-- Reads: rows (a SELECT). Takes: samples.
-- Returns: column_1, column_2, ...
SELECT {% for sample in samples %}{{ sample }} AS column_{{ loop.index }}{{ ", " if not loop.last }}{% endfor %}

UNION ALL
{{ rows }}

-- How large the numbers of some columns are.
-- Reads: source. Takes: columns.
-- Returns: the largest absolute value of each.
SELECT {% for column in columns %}max(abs(nullif(CAST({{ column }} AS {{ d.double }}), {{ d.nan }}))){{ ", " if not loop.last }}{% endfor %}

FROM {{ source }}

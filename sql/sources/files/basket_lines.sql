-- The fields of each line of a file, however many it has. DuckDB only.
-- Reads: lines. Takes: delimiter, is_space (so that several count as one), is_spaced (tabs separate too), is_spmf,
-- refuses_sequences, quote (optional) with field_pattern and quoted_pattern.
-- Returns: fields.
{% set fields %}
{% if is_spmf %}
string_split(CASE
    {% if refuses_sequences %}
    WHEN ends_with(rtrim(line), '-1 -2') THEN error('its lines are sequences of baskets, in which -1 ends a basket and -2 the sequence')
    {% endif %}
    WHEN contains(line, ':') THEN split_part(line, ':', 1)
    ELSE line
END, ' ')
{% elif quote %}
CASE
    WHEN contains(line, {{ quote }}) THEN list_transform(
        regexp_extract_all({{ delimiter }} || line, {{ field_pattern }}, 1),
        lambda field: CASE
            WHEN NOT starts_with(field, {{ quote }}) THEN field
            WHEN regexp_full_match(field, {{ quoted_pattern }}) THEN replace(rtrim(field)[2:-2], repeat({{ quote }}, 2), {{ quote }})
            ELSE error('a quote is not closed at the end of its item, in the line ' || line[:80])
        END
    )
    ELSE string_split(line, {{ delimiter }})
END
{% else %}
string_split(line, {{ delimiter }})
{% endif %}
{% endset %}
SELECT {{ "list_filter(" ~ fields ~ ", lambda field: field <> '')" if is_space else fields }} AS fields
FROM (SELECT {{ "replace(line, chr(9), ' ')" if is_spaced else "line" }} AS line FROM {{ lines }})
WHERE {{ "left(ltrim(line), 1) NOT IN ('@', '#', '%')" if is_spmf else "line <> '```'" }}

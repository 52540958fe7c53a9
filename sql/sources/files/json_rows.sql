-- The values of JSON records as text, or as lists of text. DuckDB only.
-- Reads: records. Takes: columns, each with a pointer for each way in which its key is written.
-- Returns: cell_1, cell_2, ...
SELECT
{% for column in columns %}
    coalesce(
    {%- for pointer in column.pointers %}
        {%- if column.is_list %}CASE
            WHEN json_type(record, {{ pointer }}) = 'ARRAY' THEN json_extract_string(json_extract(record, {{ pointer }}), '$[*]')
            WHEN json_exists(record, {{ pointer }}) THEN [json_extract_string(record, {{ pointer }})]
        END
        {%- else %}json_extract_string(record, {{ pointer }})
        {%- endif %}{{ ", " if not loop.last }}
    {%- endfor %}) AS cell_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ records }}

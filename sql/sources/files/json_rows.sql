-- The values of JSON records as text, or as lists of text. DuckDB only.
-- Reads: records. Takes: columns, each with a pointer for each way in which its key is written, and one to a field of
-- its objects if only that is wanted.
-- Returns: cell_1, cell_2, ...
SELECT
{% for column in columns %}
    coalesce(
    {%- for pointer in column.pointers %}
        {%- set one = "json_extract_string(record, " ~ pointer ~ (" || " ~ column.field if column.field else "") ~ ")" %}
        {%- set list = "json_extract(record, " ~ pointer ~ ")" %}
        {%- if column.is_list %}CASE
            WHEN json_type(record, {{ pointer }}) = 'ARRAY' THEN {% if column.field -%}
                list_transform(json_extract({{ list }}, '$[*]'), lambda object: json_extract_string(object, {{ column.field }}))
            {%- else %}json_extract_string({{ list }}, '$[*]'){% endif %}

            WHEN json_exists(record, {{ pointer }}) THEN [{{ one }}]
        END
        {%- else %}{{ one }}
        {%- endif %}{{ ", " if not loop.last }}
    {%- endfor %}) AS cell_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ records }}

{% from "sources/files/_parsing.sql" import as_double, parsed, unless_missing %}
-- Some of a file's text columns, and copies of columns that are read in other ways. DuckDB only.
-- Reads: cells. Takes: columns (each a name, and whether it is a list), missing, copies (as sources.files.copies
-- describes them).
-- Returns: the columns, then the copies.
SELECT
{% for name, is_list in columns %}
    {{ unless_missing("cells." ~ name, [] if is_list else missing) }} AS {{ name }},
{% endfor %}
{% for copy in copies %}
    {% set cell = unless_missing("cells." ~ copy.source, missing if copy.is_parsed else []) %}
    {% set text = parsed(cell, copy.formats, copy.is_date) if copy.formats else cell %}
    {% if copy.is_parsed and copy.type %}
    {{ as_double(text) }}
    {%- else %}
    {{ "CAST(" ~ text ~ " AS " ~ copy.type ~ ")" if copy.type else text }}
    {%- endif %} AS {{ copy.name }},
{% endfor %}
FROM {{ cells }} AS cells

{% from "sources/files/_parsing.sql" import as_double, parsed, present %}
-- Some of a file's text columns, and copies of columns that are read in other ways. DuckDB only.
-- Reads: cells. Takes: columns (each a name, and whether it is a list), missing, copies (as sources.cell_copies
-- describes them).
-- Returns: the columns, then the copies.
SELECT
{% for name, is_list in columns %}
    {{ present("cells." ~ name, [] if is_list else missing) }} AS {{ name }},
{% endfor %}
{% for copy in copies %}
    {% set cell = present("cells." ~ copy.source, missing if copy.is_parsed else []) %}
    {% set text = parsed(cell, copy.ways, copy.is_date) if copy.ways else cell %}
    {% if copy.is_parsed and copy.type %}
    {{ as_double(text) }}
    {%- else %}
    {{ "CAST(" ~ text ~ " AS " ~ copy.type ~ ")" if copy.type else text }}
    {%- endif %} AS {{ copy.name }},
{% endfor %}
FROM {{ cells }} AS cells

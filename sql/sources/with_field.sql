-- A source with a further column: one field of a column's record, list of records or JSON array of records.
-- Reads: source. Takes: column, is_list, is_json, field (as a name), key (the same as text), name.
-- Returns: the source's columns, and that one.
SELECT source.*,
    {% if is_json %}
    {{ d.json_array_field(column, key) }}
    {%- elif is_list %}
    {{ d.array_field(column, field) }}
    {%- else %}
    ({{ column }}).{{ field }}
    {%- endif %} AS {{ name }}
FROM {{ source }} AS source

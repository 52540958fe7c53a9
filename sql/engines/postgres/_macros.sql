{# The published parts of a schema, each with the "family: name" of its result. #}
{% macro parts(schema) -%}
(
    SELECT pg_class.oid, relowner, lower(substring(description FROM '\[sqlmine (\w+: .*), \w+\]$')) AS result
    FROM pg_class
    JOIN pg_description ON objoid = pg_class.oid AND classoid = 'pg_class'::regclass AND objsubid = 0
    WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = {{ schema }})
) AS parts
{%- endmacro %}

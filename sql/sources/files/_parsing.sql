{% from "sources/files/_macros.sql" import bare_number, is_gap, is_number %}
{# Macros that read one cell of a file without regard to any other. #}

{# How its digits and letters are laid out: 99/99/9999. #}
{% macro layout(cell) -%}
regexp_replace(regexp_replace(regexp_replace({{ cell }}, '\d', '9', 'g'), '[A-Za-z]{4,}', 'long', 'g'), '\b[A-Za-z]{3}\b', 'abc', 'g')
{%- endmacro %}

{% macro present(cell, missing) -%}
{{ "CASE WHEN " ~ cell ~ " NOT IN (" ~ missing | join(", ") ~ ") THEN " ~ cell ~ " END" if missing else cell }}
{%- endmacro %}

{# Its plain spelling if it is read in one way, else NULL. The way is a decimal mark, or a format for each layout. #}
{% macro spelled(cell, way) -%}
{% if way.formats is defined %}
CASE {{ layout(cell) }}{% for shape, format in way.formats %} WHEN {{ shape }} THEN CAST(try_strptime({{ cell }}, {{ format }}) AS VARCHAR){% endfor %} WHEN '' THEN '' END
{%- elif way.is_comma %}
CASE WHEN {{ is_number(bare_number(cell), ",", ".") }} THEN translate({{ bare_number(cell) }}, ',. ''', '.') END
{%- else %}
CASE WHEN {{ is_number(bare_number(cell), ".", ",") }} THEN translate({{ bare_number(cell) }}, ', ''', '') END
{%- endif %}
{%- endmacro %}

{# Every way reads it alike, as the engines do. Most cells are so, and are spared the patterns above. #}
{% macro is_plain(cell, is_date) -%}
regexp_full_match({{ cell }}, '{{ "\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d)?" if is_date else "-?(\\d+(\\.(\\d\\d?|\\d{4,}))?|0\\.\\d+)" }}')
{%- endmacro %}

{# In the first of `ways` that fits it. Any other cell stays as it is, but one such as NA is NULL. #}
{% macro parsed(cell, ways, is_date) -%}
CASE WHEN {{ is_plain(cell, is_date) if is_date or ways[0].is_comma else "regexp_full_match(" ~ cell ~ ", '-?\\d+(\\.\\d+)?')" }} THEN {{ cell }} WHEN NOT {{ is_gap(cell) }} THEN coalesce({% for way in ways %}{{ spelled(cell, way) }}, {% endfor %}{{ cell }}) END
{%- endmacro %}

{% macro as_double(text) -%}
coalesce(TRY_CAST({{ text }} AS DOUBLE), CASE lower({{ text }}) WHEN 'true' THEN 1 WHEN 'false' THEN 0 END)
{%- endmacro %}

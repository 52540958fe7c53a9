{% from "sources/files/_macros.sql" import bare_number, is_missing_marker, is_number %}
{# Macros that read one cell of a file without regard to any other. #}

{# How its digits and letters are laid out: 99/99/9999. #}
{% macro layout(cell) -%}
regexp_replace(regexp_replace(regexp_replace({{ cell }}, '\d', '9', 'g'), '[A-Za-z]{4,}', 'long', 'g'), '\b[A-Za-z]{3}\b', 'abc', 'g')
{%- endmacro %}

{% macro unless_missing(cell, missing) -%}
{{ "CASE WHEN " ~ cell ~ " NOT IN (" ~ missing | join(", ") ~ ") THEN " ~ cell ~ " END" if missing else cell }}
{%- endmacro %}

{# NULL if it does not fit `format`, which is a decimal mark, or a strptime format for each layout of a date. #}
{% macro in_plain_format(cell, format) -%}
{% if format.by_layout is defined %}
CASE {{ layout(cell) }}{% for shape, pattern in format.by_layout %} WHEN {{ shape }} THEN CAST(try_strptime({{ cell }}, {{ pattern }}) AS VARCHAR){% endfor %} WHEN '' THEN '' END
{%- elif format.is_comma %}
CASE WHEN {{ is_number(bare_number(cell), ",", ".") }} THEN translate({{ bare_number(cell) }}, ',. ''', '.') END
{%- else %}
CASE WHEN {{ is_number(bare_number(cell), ".", ",") }} THEN translate({{ bare_number(cell) }}, ', ''', '') END
{%- endif %}
{%- endmacro %}

{# Every format reads it alike, as the engines do. Most cells are so, and are spared the patterns above. #}
{% macro is_plain(cell, is_date) -%}
regexp_full_match({{ cell }}, '{{ "\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d)?" if is_date else "-?(\\d+(\\.(\\d\\d?|\\d{4,}))?|0\\.\\d+)" }}')
{%- endmacro %}

{# In the first of `formats` that fits it. Any other cell stays as it is, but one such as NA is NULL. #}
{% macro parsed(cell, formats, is_date) -%}
CASE WHEN {{ is_plain(cell, is_date) if is_date or formats[0].is_comma else "regexp_full_match(" ~ cell ~ ", '-?\\d+(\\.\\d+)?')" }} THEN {{ cell }} WHEN NOT {{ is_missing_marker(cell) }} THEN coalesce({% for format in formats %}{{ in_plain_format(cell, format) }}, {% endfor %}{{ cell }}) END
{%- endmacro %}

{% macro as_double(text) -%}
coalesce(TRY_CAST({{ text }} AS DOUBLE), CASE lower({{ text }}) WHEN 'true' THEN 1 WHEN 'false' THEN 0 END)
{%- endmacro %}

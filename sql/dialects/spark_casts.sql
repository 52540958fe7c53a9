{% from "dialects/standard_casts.sql" import utc_offset %}
{# Conversions that no session setting changes. #}

{# From the epoch, because the session's zone shows one hour twice in autumn. #}
{% macro utc_text(value) -%}
{% set text = "CAST(" ~ value ~ " AS STRING)" %}
CAST(CASE WHEN typeof({{ value }}) = 'timestamp' OR {{ text }} RLIKE {{ utc_offset }} {# -#}
THEN TIMESTAMP_NTZ '1970-01-01 00:00:00' + unix_micros(TRY_CAST({{ value }} AS TIMESTAMP_LTZ)) * INTERVAL '0.000001' SECOND {# -#}
ELSE TRY_CAST({{ text }} AS TIMESTAMP_NTZ) END AS STRING)
{%- endmacro %}

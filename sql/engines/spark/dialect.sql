{# Spark's dialect. standard.sql says what each name means. #}
{% from "engines/standard.sql" import utc_offset %}

{% set text = "STRING" %}
{# PySpark would give a TIMESTAMP in the zone of the client's machine. #}
{% set timestamp_ntz = "TIMESTAMP_NTZ" %}
{% set row_number = "row_number() OVER (ORDER BY 0)" %}
{% set unique_id = "monotonically_increasing_id()" %}
{% set rowid = unique_id %}

{% macro array(elements) %}array({{ elements | join(", ") }}){% endmacro %}
{% macro array_type(element) %}ARRAY<{{ element }}>{% endmacro %}
{% macro array_agg_ordered(value, order) %}transform(array_sort(array_agg(struct({{ order }}, {{ value }} AS v))), x -> x.v){% endmacro %}
{% macro collect_set(value) %}collect_set({{ value }}){% endmacro %}
{% macro unnest(list) %}explode({{ list }}){% endmacro %}
{% macro unnest_outer(list) %}explode_outer({{ list }}){% endmacro %}
{% macro element(list, position) %}get({{ list }}, {{ position - 1 }}){% endmacro %}
{% macro array_head(list, count) %}slice({{ list }}, 1, {{ count }}){% endmacro %}
{% macro array_compact(list) %}array_compact({{ list }}){% endmacro %}

{% macro generate_series(last) %}sequence(0, {{ last }}){% endmacro %}
{% macro array_contains_all(list, others) %}(size(array_except({{ others }}, {{ list }})) = 0){% endmacro %}
{% macro unnest_zipped(one, name, other, other_name) %}inline(arrays_zip({{ one }}, {{ other }})) AS ({{ name }}, {{ other_name }}){% endmacro %}
{% macro element_at(list, position) %}element_at({{ list }}, CAST({{ position }} AS INTEGER)){% endmacro %}
{% macro array_field(list, field) %}({{ list }}).{{ field }}{% endmacro %}
{% macro json_array_field(json, key) -%}
transform(from_json({{ json }}, 'array<map<string,string>>', map('mode', 'FAILFAST')), record -> try_element_at(record, {{ key }}))
{%- endmacro %}

{% macro summable(value) %}CAST({{ value }} AS DECIMAL(20, 0)){% endmacro %}
{% macro bit(position) %}shiftleft(CAST(1 AS BIGINT), CAST({{ position }} AS INTEGER)){% endmacro %}
{% macro wide_bit(position) %}{{ bit(position) }}{% endmacro %}
{% macro div(dividend, divisor) %}({{ dividend }} DIV {{ divisor }}){% endmacro %}

{% macro lower_trim(value) %}lower(trim(CAST({{ value }} AS STRING))){% endmacro %}
{% macro string_split(text, separator) %}split({{ text }}, regexp_replace({{ separator }}, r'(\p{Punct})', r'\\$1')){% endmacro %}
{% macro regexp_like(text, pattern) %}({{ text }} RLIKE {{ pattern }}){% endmacro %}
{% macro regexp_replace_all(text, pattern, replacement) %}regexp_replace({{ text }}, {{ pattern }}, {{ replacement }}){% endmacro %}
{% macro to_number(value, is_numeric=false) %}TRY_CAST({{ value if is_numeric else "CAST(" ~ value ~ " AS STRING)" }} AS DOUBLE){% endmacro %}

{# A run's session is always in UTC. #}
{% macro epoch_us(time) %}unix_micros(CAST({{ time }} AS TIMESTAMP_LTZ)){% endmacro %}
{# From the epoch, because the session's zone shows one hour twice in autumn. #}
{% macro utc_text(value) -%}
{% set text = "CAST(" ~ value ~ " AS STRING)" %}
CAST(CASE WHEN typeof({{ value }}) = 'timestamp' OR {{ text }} RLIKE {{ utc_offset }} {# -#}
THEN TIMESTAMP_NTZ '1970-01-01 00:00:00' + unix_micros(TRY_CAST({{ value }} AS TIMESTAMP_LTZ)) * INTERVAL '0.000001' SECOND {# -#}
ELSE TRY_CAST({{ text }} AS TIMESTAMP_NTZ) END AS STRING)
{%- endmacro %}

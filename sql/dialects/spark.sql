{# Spark's words. standard.sql says what they mean. #}

{% set text = "STRING" %}
{# PySpark would give a TIMESTAMP in the zone of the client's machine. #}
{% set timestamp_ntz = "TIMESTAMP_NTZ" %}
{% set row_number = "row_number() OVER (ORDER BY 0)" %}
{% set row_id = "monotonically_increasing_id()" %}
{% set row_place = row_id %}

{% macro list(elements) %}array({{ elements | join(", ") }}){% endmacro %}
{% macro list_type(element) %}ARRAY<{{ element }}>{% endmacro %}
{% macro collect_in_order(value, order) %}transform(array_sort(array_agg(struct({{ order }}, {{ value }} AS v))), x -> x.v){% endmacro %}
{% macro collect_set(value) %}collect_set({{ value }}){% endmacro %}
{% macro unnest(list) %}explode({{ list }}){% endmacro %}
{% macro unnest_or_null(list) %}explode_outer({{ list }}){% endmacro %}
{% macro element(list, place) %}get({{ list }}, {{ place - 1 }}){% endmacro %}
{% macro first(list, count) %}slice({{ list }}, 1, {{ count }}){% endmacro %}
{% macro without_nulls(list) %}array_compact({{ list }}){% endmacro %}

{% macro up_to(last) %}sequence(0, {{ last }}){% endmacro %}
{% macro holds_all(list, others) %}(size(array_except({{ others }}, {{ list }})) = 0){% endmacro %}
{% macro unnest_both(one, name, other, other_name) %}inline(arrays_zip({{ one }}, {{ other }})) AS ({{ name }}, {{ other_name }}){% endmacro %}
{% macro at(list, place) %}element_at({{ list }}, CAST({{ place }} AS INTEGER)){% endmacro %}

{% macro summable(value) %}CAST({{ value }} AS DECIMAL(20, 0)){% endmacro %}
{% macro bit(place) %}shiftleft(CAST(1 AS BIGINT), CAST({{ place }} AS INTEGER)){% endmacro %}
{% macro quotient(dividend, divisor) %}({{ dividend }} DIV {{ divisor }}){% endmacro %}

{% macro word(value) %}lower(trim(CAST({{ value }} AS STRING))){% endmacro %}
{% macro to_number(value, is_numeric=false) %}TRY_CAST({{ value if is_numeric else "CAST(" ~ value ~ " AS STRING)" }} AS DOUBLE){% endmacro %}
{% macro trimmed(value) %}nullif(btrim({{ value }}, ' \t\n\r\u00a0\u202f\u3000'), ''){% endmacro %}

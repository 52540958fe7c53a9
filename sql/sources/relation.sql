{% from "sources/_times.sql" import comparable, is_between, is_real_time %}
-- The chosen columns of the rows that pass --where.
-- Reads: source. Takes: columns (each a name, whether it is a list, and whether to make it trimmed text), where,
-- needed (optional: a TimeRange, whose keys are in the form of the columns).
-- Returns: column_1, column_2, ...
{% macro cell(name, is_list, as_text) -%}
{% if as_text and is_list %}list_transform(CAST({{ name }} AS VARCHAR[]), lambda x: {{ d.nullif_blank("x") }})
{%- elif as_text %}{{ d.nullif_blank("CAST(" ~ name ~ " AS " ~ d.text ~ ")") }}
{%- else %}{{ name }}{% endif %}
{%- endmacro %}
{% set conditions = [none] %}
{% if needed %}
    {% set is_inside = is_between(d, comparable(d, needed.time), needed.start, needed.end) %}
    {% set is_timed = is_real_time(d, comparable(d, needed.time)) %}
    {% set key %}{% for column in needed["keys"] %}{{ cell(*column) }}{{ ", " if not loop.last }}{% endfor %}{% endset %}
    {# Apart, because a planner uses neither an index nor a semi-join under an OR. #}
    {% set conditions = [is_inside ~ " AND " ~ is_timed, "(" ~ needed.time.name ~ " IS NULL OR NOT " ~ is_timed ~ ")"] + [
        "NOT " ~ is_inside ~ " AND " ~ is_timed ~ " AND (" ~ key ~ ") IN (SELECT " ~ key ~ " FROM " ~ source ~ " WHERE " ~ is_inside ~ ")"
    ] * (key != "") %}
{% endif %}
{% for condition in conditions %}
SELECT
    {% for column in columns %}
    {{ cell(*column) }} AS column_{{ loop.index }}{{ "," if not loop.last }}
    {% endfor %}
FROM {{ source }}
    {% if where or condition %}
WHERE {{ [where, condition] | select | join(" AND ") }}
    {% endif %}
    {% if not loop.last %}
UNION ALL
    {% endif %}
{% endfor %}

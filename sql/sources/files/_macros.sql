{# Macros that the templates over a file's cells share. #}

{# Trimmed, with accents and spaces stored in one way. Fixed-width exports pad with NUL. #}
{% macro normalized(value) -%}
CASE WHEN unicode({{ value }}) > 32 AND strlen({{ value }}) = length({{ value }}) AND unicode({{ value }}[-1]) > 32 THEN {{ value }} {# -#}
ELSE nullif(trim(replace(nfc_normalize({{ value }}), chr(160), ' '), ' ' || chr(9) || chr(10) || chr(13) || chr(0) || chr(8239) || chr(12288) || chr(65279)), '') END
{%- endmacro %}

{# What R, pandas and spreadsheets write for a number or a date that is not there. #}
{% macro is_missing_marker(cell) -%}
regexp_full_match({{ cell }}, '(?i)n/?a|nan|nat|null|<na>|\\N|\?|#(n/a|div/0!|value!|ref!|name\?|num!|null!)')
{%- endmacro %}

{% set unit = "[$€£¥₹%]" %}

{# A number with plain digits, its sign in front and no unit. Its separators stay. #}
{% macro bare_number(cell) -%}
regexp_replace(
    regexp_replace(
        translate({{ cell }}, '−–０１２３４５６７８９．，’' || chr(160) || chr(8239), '--0123456789.,''  '),
        ' ?{{ unit }} ?', ''
    ),
    '^\((.+)\)$|^(.+)-$', '-\1\2'
)
{%- endmacro %}

{% macro is_number(bare, point, group) -%}
regexp_full_match({{ bare }}, '[+-]?((0|[1-9]\d{0,17}|[1-9]\d{0,2}([{{ group }} '']\d{3}){1,5}|[1-9]\d?([{{ group }}]\d\d){1,5}[{{ group }}]\d{3})([{{ point }}]\d*)?|[{{ point }}]\d+)([eE][+-]?\d{1,2})?')
{%- endmacro %}

{% macro value_counts(cells, column) -%}
SELECT {{ column }} AS cell, count(*) AS frequency FROM {{ cells }} WHERE {{ column }} IS NOT NULL GROUP BY 1
{%- endmacro %}

{# The distinct cells of each of `columns`, with its position among them. #}
{% macro distinct_cells(cells, columns) -%}
{# A scan for each column is faster for many rows, and one scan for many columns. #}
{% if columns | length > 50 %}
    SELECT DISTINCT unnest(range(1, {{ columns | length + 1 }})) AS position, unnest([{% for column in columns %}cells.{{ column }}, {% endfor %}]) AS cell
    FROM {{ cells }} AS cells
{% else %}
    {% for column in columns %}
    SELECT {{ loop.index }} AS position, cell FROM (SELECT DISTINCT {{ column }} AS cell FROM {{ cells }}){{ " UNION ALL" if not loop.last }}
    {% endfor %}
{% endif %}
{%- endmacro %}

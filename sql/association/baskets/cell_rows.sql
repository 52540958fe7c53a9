-- Each row of a source as a basket, with each of its cells as an item.
-- Reads: source. Takes: columns (each an alias, and whether it is a float), as_text (their types differ), carried.
-- Returns: basket, the carried columns, items.
{% set items %}
{% for alias, is_float in columns %}
    {% set text = "CAST(" ~ alias ~ " AS " ~ d.text ~ ")" %}

    {% if as_text and is_float %}
        {# pandas makes floats of the whole numbers in a column that has a gap. #}
        CASE
            WHEN {{ alias }} = floor({{ alias }}) AND abs({{ alias }}) < 1e15 THEN CAST(CAST({{ alias }} AS BIGINT) AS {{ d.text }})
            WHEN {{ alias }} <> {{ d.nan }} THEN {{ text }}
        END
    {%- else %}
        {{ text if as_text else alias }}
    {%- endif %}{{ "," if not loop.last }}
{%- endfor %}
{% endset %}
SELECT {{ d.unique_id }} AS basket, {% for column in carried %}{{ column }}, {% endfor %}{{ d.array([items]) }} AS items
FROM {{ source }}

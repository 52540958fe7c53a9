{# Macros that the templates over the rows and lists of baskets share. #}

{% macro key(keys, table="") -%}
{% for number in range(1, keys + 1) %}{{ table ~ "." if table }}basket_{{ number }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro has_key(keys) -%}
{% for number in range(1, keys + 1) %}basket_{{ number }} IS NOT NULL{{ " AND " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The key as one value, which is NULL if one of its columns is. #}
{% macro whole_key(keys) -%}
{{ key(keys) if keys == 1 else "CASE WHEN " ~ has_key(keys) ~ " THEN (" ~ key(keys) ~ ") END" }}
{%- endmacro %}

{# An item that is neither NULL, blank nor excluded. #}
{% macro counts_as_item(d, rule) -%}
{% if rule.is_text %}{{ d.nullif_blank("item") }}{% elif rule.is_float %}nullif(item, {{ d.nan }}){% else %}item{% endif %} IS NOT NULL
{%- if rule.excluded %} AND CAST(item AS {{ d.text }}) NOT IN ({{ rule.excluded | join(", ") }}){% endif %}
{%- endmacro %}

{# The rows as `entry`, each beside the `items` that it stands for; of one partition of the baskets, if there are several. #}
{% macro from_entries(d, entries, partition=0, partitions=1, joins="") -%}
FROM {{ entries.rows }} AS entry
    JOIN {{ entries.ids }} AS items ON items.item = entry.item{{ " AND items.segment = entry.segment" if entries.is_segmented }}{{ "\n    " ~ joins if joins }}
    WHERE {{ has_key(entries["keys"]) }}{{ " AND " ~ d.hash(key(entries["keys"])) ~ " % " ~ partitions ~ " = " ~ partition if partitions > 1 }}
{%- endmacro %}

{# What tells the baskets of from_entries apart, and the id of their empty itemset. #}
{% macro basket(entries) %}{{ key(entries["keys"]) }}{{ ", root" if entries.is_segmented }}{% endmacro %}
{% macro root(entries) %}{{ "root" if entries.is_segmented else 0 }}{% endmacro %}

{# One partition of a table of lists, with a number for each. #}
{% macro numbered(d, lists, partition_rows, partition, partitions, columns="ids") -%}
SELECT {{ d.row_address }} AS list_number, {{ columns }} FROM {{ lists }}
{%- if partitions > 1 %}

    WHERE {{ d.in_partition(partition, partitions, partition_rows) }}
{%- endif %} {{ d.lateral_fence }}
{%- endmacro %}

{# An id's bit in the signature of a list. #}
{% macro signature_bit(d, id) %}{{ d.bit(id ~ " % 63") }}{% endmacro %}

{# A mask of all the items has layout.words words of layout.bits bits. Its columns end in "", "_1", "_2", ...
   This repeats some SQL for each word, with that ending in the place of each "#". #}
{% macro each_word(layout, sql, separator=", ") -%}
{% for word in range(layout.words) %}{{ sql | replace("#", "_" ~ word if word else "") }}{{ separator if not loop.last }}{% endfor %}
{%- endmacro %}

{# Whether two such masks have a bit in common. #}
{% macro overlap(layout, one, other) -%}
({{ each_word(layout, "(" ~ one ~ "# & " ~ other ~ "#)", " | ") }}) <> 0
{%- endmacro %}

{# The columns item_bit, item_bit_1, ... of the item with this id. #}
{% macro item_bits(d, layout, id) -%}
{% set bit = (d.wide_bit if layout.bits > 63 else d.bit)("(" ~ id ~ " - 1) % " ~ layout.bits) %}
{% for word in range(layout.words) %}
{{ bit if layout.words == 1 else "CASE WHEN " ~ d.div("(" ~ id ~ " - 1)", layout.bits) ~ " = " ~ word ~ " THEN " ~ bit ~ " ELSE 0 END" }} AS item_bit{{ "_" ~ word if word }}{{ ", " if not loop.last }}
{%- endfor %}
{%- endmacro %}

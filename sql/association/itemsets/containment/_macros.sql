{% from "association/baskets/_macros.sql" import numbered %}
{# Macros that the templates over a containment.SetSearch share. #}

{# The columns that tell masks apart. #}
{% macro mask(search) %}group_rank{% for word in range(search.words) %}, word_{{ word }}{% endfor %}{% endmacro %}

{# The mask of a group of rows. The first item of a set has the lowest bit, which is always set. #}
{% macro collected(words) -%}
{% for word in range(words) %}{{ "1 | " if word == 0 }}bit_or({{ "item_bit" if words == 1 else "CASE WHEN word = " ~ word ~ " THEN item_bit ELSE 0 END" }}) AS word_{{ word }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{# That the row `masks` holds the row `sets`. #}
{% macro holds_set(search) -%}
{% for word in range(search.words) %}(masks.word_{{ word }} & sets.word_{{ word }}) = sets.word_{{ word }}{{ " AND " if not loop.last }}{% endfor %}
{%- endmacro %}

{# Each different mask, with the id of each set that it holds. #}
{% macro matches(search, masks) -%}
SELECT masks.*, sets.id
    FROM (SELECT DISTINCT {{ mask(search) }} FROM {{ masks }}) AS masks
    JOIN {{ search.sets }} AS sets ON sets.group_rank = masks.group_rank
    WHERE {{ holds_set(search) }}
{%- endmacro %}

{# The CTE `held_items`: for each basket and group whose first item it holds (an owner), its items of that group.
   `carried` is a column of the lists. With `has_amounts`, they may repeat an item, and have a list of amounts.
   Unless `with_first`, that first item has no row, and so an owner without any other has none. #}
{% macro held_items(d, search, partition, partitions, carried=none, has_amounts=false, with_first=true) -%}
{% set is_narrow = (search.groups + 1) * search.item_ranks < 2 ** 31 %}
{% set stride = search.item_ranks if is_narrow else "CAST(" ~ search.item_ranks ~ " AS BIGINT)" %}
{% set along = (", " ~ carried if carried else "") %}
{% set lists = "ids" ~ (", amounts" if has_amounts else "") ~ along %}
WITH lists AS {{ d.materialized if search.is_small }} (
    {{ numbered(d, search.lists, search.partition_rows, partition, partitions, lists) }}
),
set_items AS {{ d.materialized }} (SELECT DISTINCT first_item, group_rank, item, item_rank, word, item_bit FROM {{ search.item_bits }}),
firsts AS (
    SELECT entry.list_number * {{ search.groups }} + firsts.group_rank - 1 AS owner, firsts.group_rank * {{ stride }} AS base, {{ lists }}
    FROM (SELECT list_number, {{ d.unnest(d.array_distinct("ids") if has_amounts else "ids") }} AS id, {{ lists }} FROM lists) AS entry
    JOIN (SELECT DISTINCT first_item, group_rank FROM set_items) AS firsts ON firsts.first_item = entry.id
),
held_items AS {{ d.materialized if has_amounts }} (
    SELECT pair.owner, set_item.word, set_item.item_bit{{ ", items.item_rank, pair.amount" if has_amounts }}{{ along }}
    FROM (
        SELECT owner, base{{ along }}, {{ d.unnest_zipped("ids", "id", "amounts", "amount") if has_amounts else d.unnest("ids") ~ " AS id" }}
        FROM firsts
    ) AS pair
    JOIN (SELECT DISTINCT item, item_rank FROM set_items) AS items ON items.item = pair.id
    JOIN (
        SELECT group_rank * {{ stride }} + item_rank AS pair, word, item_bit FROM set_items
        {{ "WHERE item <> first_item" if not with_first }}
    ) AS set_item ON set_item.pair = pair.base + items.item_rank
)
{%- endmacro %}

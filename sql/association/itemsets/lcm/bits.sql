{% from "association/baskets/_macros.sql" import item_bits %}
-- Each item's bit, and the bits of the items before it.
-- Reads: items. Takes: layout (of a mask).
-- Returns: id, and the masks item_bit and earlier.
SELECT *
{%- for word in range(layout.words) %},
    {% set ending = "_" ~ word if word else "" %}
    CASE WHEN id > {{ (word + 1) * layout.bits }} THEN -1 WHEN id > {{ word * layout.bits }} THEN item_bit{{ ending }} - 1 ELSE 0 END AS earlier{{ ending }}
{%- endfor %}

FROM (SELECT id, {{ item_bits(d, layout, "id") }} FROM {{ items }}) AS bits

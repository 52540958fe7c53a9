-- The rules whose items are not all of one category. An item with no category is in one of its own.
-- Reads: rules, subsets, items, properties.
-- Returns: the columns of rules.
SELECT rule.*
FROM {{ rules }} AS rule
JOIN (
    SELECT subsets.id
    FROM {{ subsets }} AS subsets
    JOIN (
        SELECT items.id, properties.across
        FROM {{ items }} AS items
        LEFT JOIN {{ properties }} AS properties ON CAST(properties.item AS {{ d.text }}) = CAST(items.item AS {{ d.text }})
    ) AS item ON item.id = subsets.item
    GROUP BY subsets.id
    HAVING count(item.across) < count(*) OR min(item.across) <> max(item.across)
) AS spanning ON spanning.id = rule.itemset

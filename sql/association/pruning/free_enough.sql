-- The itemsets that are free without a consequent of the allowed size.
-- Reads: judged (association/pruning/needed_consequents). Takes: limit.
-- Returns: parent, sibling, count, item_bit.
SELECT parent, sibling, count, item_bit FROM {{ judged }} WHERE to_move <= {{ limit }}

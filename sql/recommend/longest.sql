-- The most items in an antecedent.
-- Reads: offers.
-- Returns: that number.
SELECT coalesce(max({{ d.length("antecedent") }}), 1) FROM {{ offers }}

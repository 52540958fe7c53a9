-- The rules that reach --min-lift.
-- Reads: rules. Takes: min_lift.
-- Returns: their columns.
SELECT *
FROM {{ rules }}
WHERE CAST(count AS {{ d.wide_integer }}) * baskets * {{ min_lift.denominator }}
    >= CAST(antecedent_count AS {{ d.wide_integer }}) * consequent_count * {{ min_lift.numerator }}

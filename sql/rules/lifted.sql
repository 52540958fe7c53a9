-- The rules that reach --min-lift.
-- Reads: rules. Takes: baskets, min_lift.
-- Returns: the columns of rules/single.
SELECT *
FROM {{ rules }}
WHERE CAST(count AS {{ d.wide }}) * {{ baskets }} * {{ min_lift.denominator }}
    >= CAST(antecedent_count AS {{ d.wide }}) * consequent_count * {{ min_lift.numerator }}

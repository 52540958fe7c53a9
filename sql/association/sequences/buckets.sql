-- Over how many buckets of time the purchases are spread, counting each customer's apart.
-- Reads: purchases. Takes: within.
-- Returns: that number.
SELECT count(*) FROM (SELECT DISTINCT owner, {{ d.div("time", within) }} AS bucket FROM {{ purchases }}) AS buckets

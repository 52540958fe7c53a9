{% from "trees/_macros.sql" import inline %}
-- Where each attribute lies in its pack: its code is pack / stride % arity + lowest.
-- Takes: digits.
-- Returns: attribute, pack, stride, arity, lowest.
SELECT * FROM {{ inline(digits, "digits", "attribute, pack, stride, arity, lowest") }}

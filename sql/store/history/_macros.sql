{# A run's number, which leads its options as {"run_number": 7, ...}. Rows of format 1 have none, and come first.
   It is cut from the text, since the engines share no JSON function. #}
{% set run_number %}CASE WHEN substr(options, 1, 14) = '{"run_number":'
    THEN CAST(trim(split_part(replace(substr(options, 15, 24), '}', ','), ',', 1)) AS BIGINT) ELSE 0 END{% endset %}

{# Times decide only among rows of format 1, and between runs that were recorded at the same moment. #}
{% set newest_first = run_number ~ " DESC, finished_at DESC, run_id" %}

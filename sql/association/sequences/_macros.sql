{% from "association/measures/_macros.sql" import is_confident, reaches_lift %}
{# Macros that the templates of `sequences` share.

   An occurrence is a purchase that ends a match of a sequence. A table of them has id (the sequence), item (its
   last), owner, time, previous (the time of the customer's purchase of that item before), is_first (no match of
   this customer's ends earlier), later (how many purchases follow it) and gap (since the step before).
   Without a limit on the gap it also has can_follow (some purchase lies between it and the step before).

   `search` has purchases (the occurrences of single items), width (more than any frequent item's id), within,
   is_dated and is_restricted (not every sequence may grow). #}

{# Each occurrence that can be extended, as `prefix`, beside each purchase that could come next, as `added`.
   `prefixes` and `added` are conditions that leave out what cannot matter on each side. The sum of prefix.base and
   added.item numbers a sequence. If it `is_narrow`, it is under 2^32.

   Without a limit on the gap, the earliest match leaves the most to follow, and only its siblings can: the
   occurrences that extend the same match, its `owner`. With a limit, the owner is the customer. Every match counts,
   and a purchase follows the earliest that reaches it. Buckets of time as long as the limit keep the join small. #}
{% macro extensions(d, search, occurrences, prefixes, added, is_narrow=false) -%}
{% set is_wanted = prefixes ~ " AND later > 0" %}
{% set base = "id * CAST(" ~ search.width ~ " AS BIGINT)" %}
{% set base = d.unsigned(base) if is_narrow else base %}
{% if search.within %}
{% set first_bucket, last_bucket = d.div("after", search.within), d.div("(time + " ~ search.within ~ ")", search.within) %}
(
        SELECT *, {{ base }} AS base, {{ first_bucket }} AS bucket FROM {{ occurrences }} WHERE {{ is_wanted }}
        UNION ALL
        SELECT *, {{ base }}, {{ last_bucket }} FROM {{ occurrences }} WHERE {{ is_wanted }} AND {{ last_bucket }} > {{ first_bucket }}
    ) AS prefix
    JOIN (SELECT *, {{ d.div("time", search.within) }} AS bucket FROM {{ search.purchases }} WHERE {{ added }}) AS added
        ON added.owner = prefix.owner AND added.bucket = prefix.bucket
        AND added.time > prefix.after AND added.time <= prefix.time + {{ search.within }}
{%- else %}
(
        SELECT {{ d.rowid }} AS number, {{ base }} AS base, owner, time, time AS after, later
        FROM {{ occurrences }}
        WHERE is_first AND {{ is_wanted }}
    ) AS prefix
    JOIN (SELECT * FROM {{ occurrences }} WHERE can_follow AND {{ added }}) AS added ON added.owner = prefix.owner AND added.later < prefix.later
{%- endif %}
{%- endmacro %}

{# With a limit on the gap, over the matches of one sequence by one customer: `after` is where the reach of the
   match before this one ends, and `reached` is how many purchases only this one reaches. #}
{% macro reach(within) -%}
{% set before = "OVER (PARTITION BY id, owner ORDER BY time)" %}
lag(time) {{ before }} IS NULL AS is_first,
    greatest(time, coalesce(lag(time) {{ before }} + {{ within }}, time)) AS after,
    least(later, coalesce(lag(beyond) {{ before }}, later)) - beyond AS reached
{%- endmacro %}

{# Whether a row of a level makes a wanted rule, as far as its counts and its items tell. #}
{% macro is_rule(d, wanted) -%}
may_end AND {{ is_confident("count", "antecedent_count", wanted.confidence) }}
{% if wanted.lift %}
    AND {{ reaches_lift(d, "count", "antecedent_count", "consequent_count", wanted.customers, wanted.lift) }}
{% endif %}
{% for item in wanted.containing %}
    AND {{ d.array_contains("CAST(steps AS " ~ d.array_type(d.text) ~ ")", item) }}
{% endfor %}
{%- endmacro %}

{% from "trees/_cells.sql" import as_text, cell %}
-- Outcomes whose actual classes come from a new source, with each class named as the tree names it.
-- Reads: outcomes, distributions. Takes: actual and known (cells, read in one way), has_scores.
-- Returns: the columns of outcomes, with classes as text. A row without a class has a NULL for actual.
SELECT CASE WHEN tested.cell IS NOT NULL THEN coalesce(known.name, {{ as_text(d, "actual") }}) END AS actual,
    {{ as_text(d, "prediction") }} AS prediction, {{ as_text(d, "majority") }} AS majority{{ ", score" if has_scores }}, count
FROM (SELECT *, {{ cell(d, actual) }} AS cell FROM {{ outcomes }} AS outcomes) AS tested
LEFT JOIN (
    SELECT {{ cell(d, known) }} AS cell, min({{ as_text(d, "class") }}) AS name
    FROM (SELECT DISTINCT class FROM {{ distributions }} AS distributions) AS classes
    GROUP BY 1
) AS known ON known.cell = tested.cell

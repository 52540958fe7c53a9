-- Which candidates each basket holds: those whose two halves it holds (AprioriTid).
-- Reads: occurrences (of the level before), candidates.
-- Returns: basket, weight, parent, sibling.
SELECT p.basket, p.weight, candidate.parent, candidate.sibling
FROM {{ occurrences }} AS p
JOIN {{ occurrences }} AS q ON q.basket = p.basket AND q.parent = p.parent AND p.id < q.id
JOIN {{ candidates }} AS candidate ON candidate.parent = p.id AND candidate.sibling = q.id

"""Every formula is declared as a measure, and the other way round."""

import re

from support.paths import ROOT

from sqlmine.association.measures.definitions import BASIC, EXCESS_BASKETS, EXCESS_VALUE, RATIOS, SIGNIFICANCE


def test_the_formulas_are_those_of_the_declared_measures():
    formulas = re.findall(r"{% macro (\w+)", (ROOT / "sql/association/measures/_formulas.sql").read_text())
    assert {*formulas, "count", "antecedent_count", "consequent_count"} == {
        *BASIC,
        *RATIOS,
        *SIGNIFICANCE,
        *EXCESS_BASKETS,
        *EXCESS_VALUE,
    }

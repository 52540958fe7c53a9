"""All that `check` takes."""

from sqlmine.association.baskets.options import BasketOptions
from sqlmine.association.check.rule_text import Side, parse_rule
from sqlmine.core.options import Option, argument
from sqlmine.store.options import RunOptions


class RuleOption(Option[str, tuple[Side, Side]]):
    accepts = str

    def convert(self, given: object) -> tuple[Side, Side]:
        return parse_rule(str(given))


class CheckCall(BasketOptions, RunOptions, command="check"):
    rule: RuleOption = argument(
        RuleOption('Such as "beer, not cheese => honey or jam". A comma means and.'), kw_only=False
    )

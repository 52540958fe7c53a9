"""Which pruning a run of `rules` can have."""

from sqlmine.association.measures.definitions import BOUNDED
from sqlmine.association.options import RulesCall
from sqlmine.association.pruning.base import Pruning
from sqlmine.association.pruning.free_antecedents import FreeAntecedents
from sqlmine.association.pruning.minimal_rules import MinimalRules
from sqlmine.association.pruning.raised_support import RaisedSupport
from sqlmine.association.scan import RulesScan
from sqlmine.steps import Run


def pruning_for(run: Run, scan: RulesScan, call: RulesCall) -> Pruning | None:
    if call.metrics or call.either or call.negative:
        return None
    if call.non_redundant:
        bounds = [bound for bound in (call.max_consequent, len(call.consequent)) if bound]
        roles = scan.constraints.roles if scan.constraints else None
        return FreeAntecedents(run, roles, min(bounds)) if bounds else None
    if not call.top or scan.constraints or call.has_costly_tests or call.measure not in BOUNDED:
        return None
    if call.measure in ("count", "support") and call.min_lift is None:
        return RaisedSupport(run, call.minimum_confidence(scan.baskets.count), call.top)
    if scan.counter.items.rows <= run.engine.word_bits and not scan.baskets.taxonomy:
        return MinimalRules(run, scan, call)
    return None

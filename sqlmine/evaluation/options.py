"""All that `evaluate` takes."""

from sqlmine.association.recommend.options import HitRateOptions
from sqlmine.core.errors import InputError
from sqlmine.core.options import argument
from sqlmine.sources.options import SOURCE, SourceOption, SourceOptions
from sqlmine.store.options import NameOrHandle, ResultOption, RunOptions


class EvaluateCall(HitRateOptions, RunOptions, command="evaluate", panel="Source"):
    source: SourceOption = argument(SOURCE, kw_only=False)
    model: ResultOption[NameOrHandle] = HitRateOptions.model.but(help="The stored rules or tree to judge.")

    def check(self) -> None:
        super().check()
        if not self.has("model"):
            raise InputError("name the rules or the tree to judge with --model")

    @property
    def only_for_rules(self) -> list[str]:
        """Those of the given options that mean nothing to a tree."""
        names = [name for name in HitRateOptions.declared if name not in (*SourceOptions.declared, "model")]
        return list(filter(self.has, names))

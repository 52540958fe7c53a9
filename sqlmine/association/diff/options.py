"""All that `diff` takes."""

from sqlmine.association.diff.kind import DIFF
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import CountOption, TableOption
from sqlmine.core.options import Options, argument
from sqlmine.core.thresholds import AlphaOption, Threshold
from sqlmine.store.options import NameOrHandle, PublishOptions, ResultOption
from sqlmine.store.results import Handle


class DiffOptions(Options, panel="Comparing"):
    name: ResultOption[NameOrHandle] = argument(
        ResultOption("A result of `rules`. Alone, it is compared with its previous run."), kw_only=False
    )
    other: ResultOption[NameOrHandle | None] = argument(
        ResultOption("A later result, to compare NAME with."), default=None, kw_only=False
    )
    alpha: AlphaOption[Threshold] = AlphaOption(
        "The accepted chance that any change is wrongly called real.", default=0.05
    )
    limit: CountOption[int] = CountOption("How many changes to show. All are stored.", default=10, minimum=0)


class DiffCall(DiffOptions, PublishOptions, command="diff"):
    kind = DIFF

    into: TableOption = PublishOptions.into.but(
        help="Store the changes as NAME_diff. Default: the first result's name."
    )

    def check(self) -> None:
        super().check()
        if isinstance(self.name, Handle) and isinstance(self.other, Handle) and self.name.db != self.other.db:
            raise InputError("diff compares results in one database: give both runs the same `db`")

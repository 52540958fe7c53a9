"""A new option and a new kind of result, made as docs/adding-an-option.md says, need no edit elsewhere."""

import inspect
import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from support.helpers import write

import sqlmine
from sqlmine import InputError, Result
from sqlmine.api.command import COMMANDS, command
from sqlmine.association.baskets.options import BasketOptions
from sqlmine.core.formatting import share
from sqlmine.core.option_types import CountOption
from sqlmine.core.options import Options
from sqlmine.core.quoting import Sql
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.store.kinds import KINDS, ColumnSpec, Figures, Part, ResultKind
from sqlmine.store.options import PublishOptions


@pytest.fixture
def slices():
    """A command that stores `count` equal shares."""
    part = Part(
        suffix="slices",
        description="Equal shares.",
        noun="slices",
        columns={"slice": ColumnSpec("Its number."), "size": ColumnSpec("All so far.", share, "Size")},
        order=("-size",),
    )

    @dataclass(kw_only=True)
    class SliceFigures(Figures):
        slices: int

        def findings(self):
            return f"{self.slices} slices"

    class SlicesCall(BasketOptions, PublishOptions, command="slices", panel="Slicing"):
        kind = ResultKind(family="slices", noun="slices", figures=SliceFigures, parts=[part])
        count: CountOption[int] = CountOption("How many.", default=2, caption="Cut into")

    @command(SlicesCall, "sqlmine slices cake.csv")
    def slices(call: SlicesCall) -> Result:
        with open_pipeline(call, choose_source(call.source, call)) as pipeline:
            rows = Sql(f"SELECT n AS slice, n / {call.count} AS size FROM range(1, {call.count + 1}) AS t(n)")
            return Result.of(pipeline.publish([part.filled(rows)], SliceFigures(slices=call.count)))

    yield slices
    del COMMANDS["slices"], KINDS["slices"], Options.by_command["slices"]


def test_every_other_command_knows_a_new_kind(cli, slices):
    write("cake.csv", "basket,item\n1,a\n")
    sqlmine.run(write("jobs.toml", '[jobs.cake]\ncommand = "slices"\nsource = "cake.csv"\ncount = 4'))
    shown = cli("show", "cake").stdout
    assert ("cake: 4 slices" in shown, "Top slices by size" in shown, "75.0%" in shown) == (True,) * 3
    assert cli("export", "cake", "cake.json", "--limit", 1).exit_code == 0
    assert json.loads(Path("cake.json").read_text()) == [{"slice": 4, "size": 1.0}]
    assert cli("report", "cake", "cake.html").exit_code == 0
    assert [text for text in ("Cut into", "All so far.") if text not in Path("cake.html").read_text()] == []
    assert "4 slices" in cli("runs").stdout
    assert cli("drop", "cake").stdout == "Dropped: cake_slices.\n"


def test_an_option_is_in_the_signature_and_is_checked(slices):
    parameters = inspect.signature(slices).parameters
    assert (next(iter(parameters)), parameters["count"].default) == ("source", 2)
    with pytest.raises(InputError, match="--count takes a whole number"):
        slices([["a"]], count=0)
    with pytest.raises(TypeError, match=r"slices\(\) got an unexpected keyword argument 'cuont'"):
        slices([["a"]], cuont=3)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"item": ["a", "b"]}, "--item takes one value"), ({"metrics": "no"}, "either True or False")],
)
def test_a_value_of_another_type_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.rules([["a"]], **options)

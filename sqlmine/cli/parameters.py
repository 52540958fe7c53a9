"""How each parameter of the public functions appears on the command line."""

import inspect
from typing import Annotated

import typer

from sqlmine.cli.commands import mining, reading, scheduling
from sqlmine.core.errors import flag

DEFAULT_DB = "sqlmine.duckdb"
EXAMPLES = mining.EXAMPLES | reading.EXAMPLES | scheduling.EXAMPLES

_FLAGS = {"as_json": "--json", "prune": "--prune/--no-prune"}
_ARGUMENTS = mining.ARGUMENTS | reading.ARGUMENTS | scheduling.ARGUMENTS
_OPTIONS = {
    key: (panel, option)
    for group in (mining, reading, scheduling)
    for panel, options in group.OPTIONS.items()
    for key, option in options.items()
}


def cli_parameter(command: str, parameter: inspect.Parameter) -> inspect.Parameter:
    """What a function takes by position is an argument, and the rest are options."""
    name, own = parameter.name, f"{command}.{parameter.name}"
    if parameter.kind is not parameter.KEYWORD_ONLY:
        kind, meaning = _ARGUMENTS.get(own) or _ARGUMENTS[name]
        argument = typer.Argument(metavar=name.upper(), help=meaning, show_default=False)
        return parameter.replace(
            annotation=Annotated[kind | None if parameter.default is None else kind, argument]
        )
    panel, (kind, metavar, meaning) = _OPTIONS.get(own) or _OPTIONS[name]
    default = DEFAULT_DB if name == "db" else parameter.default
    option = typer.Option(
        _FLAGS.get(name, flag(name)),
        metavar=metavar,
        help=meaning,
        rich_help_panel=panel,
        envvar="SQLMINE_DB" if name == "db" else None,
        show_default=bool(default),
    )
    if default is None:
        return parameter.replace(annotation=Annotated[kind | None, option])
    return parameter.replace(annotation=Annotated[kind, option], default=kind(default))

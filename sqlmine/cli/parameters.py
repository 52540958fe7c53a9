"""How a declared option appears on the command line."""

import inspect
from typing import Annotated, Any

import typer

from sqlmine.core.errors import flag
from sqlmine.core.options import REQUIRED, Option, Options

# The options that a command shares with many others come after its own.
_LAST_PANELS = ("Files", "Database")


def cli_parameters(call: type[Options]) -> list[inspect.Parameter]:
    options = sorted(call.declared.values(), key=lambda o: o.panel in _LAST_PANELS)
    return [*map(_parameter, options), _JSON, _CONTEXT]


def _parameter(option: Option[Any, Any]) -> inspect.Parameter:
    """Each is None unless it is given. The option itself supplies its default."""
    if option.is_positional:
        about = typer.Argument(metavar=option.label, help=option.help, show_default=False)
    else:
        is_switch = option.command_line_type is bool and option.default is None
        about = typer.Option(
            flag(option.name) + f"/{flag(f'no_{option.name}')}" * is_switch,
            metavar=option.metavar or None,
            help=option.help + _default_in_words(option.default),
            rich_help_panel=option.panel,
            show_default=False,
        )
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=REQUIRED if option.default is REQUIRED else None,
        annotation=Annotated[option.command_line_type | None, about],
    )


def _default_in_words(default: object) -> str:
    if default is None or default is False:
        return ""
    return f" Default: {default:,}." if isinstance(default, int) else f" Default: {default}."


_JSON = inspect.Parameter(
    "as_json",
    inspect.Parameter.KEYWORD_ONLY,
    default=False,
    annotation=Annotated[bool, typer.Option("--json", help="Print the summary as one JSON object.")],
)
_CONTEXT = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)

"""The help texts of each group of commands.

A module has EXAMPLES (by function), ARGUMENTS (by parameter: its type and help) and OPTIONS (by panel, then
parameter: its type, what its value is called, and its help). A key `command.parameter` is for a command in
which the parameter means something else.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Examples: TypeAlias = dict[Callable[..., Any], str]
Arguments: TypeAlias = dict[str, tuple[Any, str]]
Options: TypeAlias = dict[str, dict[str, tuple[Any, str | None, str]]]

"""The commands for runs that are left alone."""

from sqlmine.cli.commands import Arguments, Examples, Options

EXAMPLES: Examples = {}
ARGUMENTS: Arguments = {}
OPTIONS: Options = {}

"""Reading a job file. Its commands and keys are the public functions and their options."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sqlmine.api.command import COMMANDS, Command
from sqlmine.association.options import RulesCall
from sqlmine.core.errors import InputError, listed, not_found
from sqlmine.core.options import REQUIRED, Options
from sqlmine.core.quoting import Table
from sqlmine.core.redaction import redacting
from sqlmine.jobfiles.values import UnsetVariableError, option_value
from sqlmine.store.options import PublishOptions

_SECTIONS = ("defaults", "jobs")


@dataclass(frozen=True)
class Job:
    name: str
    command: Command
    call: Options
    # The variables that its texts were made from.
    secrets: Mapping[str, str]


def read_jobs(path: Path, only: Sequence[str]) -> list[Job]:
    """The chosen jobs in the file's order, once the whole file has proved sound."""
    with _error_context(str(path)):
        defaults, jobs = _sections(path)
        for name in only:
            if name not in jobs:
                raise not_found(f"--only: no job {name!r}", name, "Jobs", list(jobs))
        with _error_context("[defaults]"):
            defaults = _keyed(defaults, _all_keys(), "no command takes")
        planned = []
        for name, table in jobs.items():
            is_chosen = name in only or not only
            # A job that is not to run may lack its variables.
            with _error_context(f"job {name!r}"), suppress(*[UnsetVariableError] * (not is_chosen)):
                planned.append(_planned(name, table, defaults))
        _require_apart(planned)
    return [job for job in planned if job.name in only or not only]


@contextmanager
def _error_context(subject: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None


def _commands() -> dict[str, Command]:
    """A job file cannot run another."""
    return {name: command for name, command in COMMANDS.items() if name != "run"}


def _all_keys() -> list[str]:
    return sorted({key for command in _commands().values() for key in command.call.declared})


def _sections(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    for key, value in document.items():
        if not isinstance(value, dict):
            raise InputError(f"{key!r} must stand under [defaults], or under a heading such as [jobs.NAME]")
        if key not in _SECTIONS:
            raise not_found(f"no section {key!r}", key, "Sections", _SECTIONS)
    jobs = document.get("jobs", {})
    if not jobs or not all(isinstance(table, dict) for table in jobs.values()):
        raise InputError("each job needs a heading of its own, such as [jobs.NAME]")
    return document.get("defaults", {}), jobs


def _keyed(table: Mapping[str, Any], parameters: Sequence[str], refusal: str) -> dict[str, Any]:
    """By parameter: min-support and min_support are one key."""
    keyed: dict[str, Any] = {}
    for key, value in table.items():
        parameter = key.replace("-", "_")
        if parameter in keyed:
            raise InputError(f"{key!r} is given twice")
        if parameter not in (*parameters, "command"):
            nearest = get_close_matches(parameter.lower(), [*parameters, "command"], n=1)
            if nearest:
                guess = nearest[0].replace("_", "-") if "-" in key else nearest[0]
                raise InputError(f"{refusal} {key!r}. Did you mean {guess!r}?")
            raise InputError(f"{refusal} {key!r}. Keys: {listed(parameters)}")
        keyed[parameter] = value
    return keyed


def _planned(name: str, table: Mapping[str, Any], defaults: Mapping[str, Any]) -> Job:
    command = _command_of(table, defaults)
    options = command.call.declared
    own = _keyed(table, list(options), f"{command.call.command} has no key")
    has_source = "source" in options and "source" in {**defaults, **own}
    given = {**(defaults if has_source else _without_mining_options(defaults)), **own}
    if has_source:  # two jobs on one source must not replace each other
        given.setdefault("into", str(Table(re.sub(r"\W+", "_", name) or "_")))
    secrets: dict[str, str] = {}
    arguments = {}
    for key, option in options.items():
        if key not in given and option.default is REQUIRED:
            raise InputError(f"{command.call.command} needs the key {key!r}")
        arguments[key] = option_value(option, given[key], secrets) if key in given else option.from_text(None)
    # This checks the options. Files and tables wait, since an earlier job may make them.
    with redacting(secrets):
        return Job(name, command, command.call(**arguments), secrets)


def _command_of(table: Mapping[str, Any], defaults: Mapping[str, Any]) -> Command:
    commands, name = _commands(), table.get("command", defaults.get("command"))
    if name is None:
        _keyed(table, _all_keys(), "no key")
        raise InputError(f'it needs a command, such as command = "rules". Commands: {listed(list(commands))}')
    if not isinstance(name, str) or name not in commands:
        raise not_found(f"no command {name!r}", str(name), "Commands", list(commands))
    return commands[name]


def _without_mining_options(defaults: Mapping[str, Any]) -> dict[str, Any]:
    """A `where` or `min_support` that is meant for the mining must not quietly cut an export short."""
    mining = RulesCall.declared.keys() - PublishOptions.declared.keys()
    return {key: value for key, value in defaults.items() if key not in mining}


def _require_apart(jobs: Sequence[Job]) -> None:
    writers: dict[object, str] = {}
    for job in jobs:
        if isinstance(call := job.call, PublishOptions) and call.into is not None:
            first = writers.setdefault((call.db, call.kind.family, call.into.lower()), job.name)
            if first != job.name:
                raise InputError(
                    f"job {job.name!r} would replace the result of {first!r}: give it its own `into`"
                )
